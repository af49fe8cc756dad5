import drain from '../../../shaders/contacts/hard/drain.wgsl';
import link from '../../../shaders/contacts/hard/link.wgsl';
import sortChains from '../../../shaders/contacts/hard/sort-chains.wgsl';
import wave from '../../../shaders/contacts/hard/wave.wgsl';
import settle from '../../../shaders/contacts/soft/settle.wgsl';
import touch from '../../../shaders/contacts/soft/touch.wgsl';
import bonds from '../../../shaders/forces/bonds.wgsl';
import finishForces from '../../../shaders/forces/finish-forces.wgsl';
import noteSlots from '../../../shaders/forces/note-slots.wgsl';
import pairForces from '../../../shaders/forces/pairs.wgsl';
import buffers from '../../../shaders/lib/buffers.wgsl';
import distances from '../../../shaders/measure/distances.wgsl';
import fields from '../../../shaders/measure/fields.wgsl';
import fold from '../../../shaders/measure/fold.wgsl';
import listNearest from '../../../shaders/measure/list-nearest.wgsl';
import moves from '../../../shaders/measure/moves.wgsl';
import speeds from '../../../shaders/measure/speeds.wgsl';
import sumBondOrder from '../../../shaders/measure/sum-bond-order.wgsl';
import survey from '../../../shaders/measure/survey.wgsl';
import searchAll from '../../../shaders/methods/brute/search-all.wgsl';
import clearBins from '../../../shaders/methods/grid/clear-bins.wgsl';
import driftList from '../../../shaders/methods/grid/drift-list.wgsl';
import listDiscs from '../../../shaders/methods/grid/list-discs.wgsl';
import searchGrid from '../../../shaders/methods/grid/search-grid.wgsl';
import buildNeighbors from '../../../shaders/methods/neighbors/build-neighbors.wgsl';
import searchNeighbors from '../../../shaders/methods/neighbors/search-neighbors.wgsl';
import driftCount from '../../../shaders/methods/stochastic/drift-count.wgsl';
import finishSampling from '../../../shaders/methods/stochastic/finish-sampling.wgsl';
import listMembers from '../../../shaders/methods/stochastic/list-members.wgsl';
import listPriorities from '../../../shaders/methods/stochastic/list-priorities.wgsl';
import orderCrowds from '../../../shaders/methods/stochastic/order-crowds.wgsl';
import sampleCrowds from '../../../shaders/methods/stochastic/sample-crowds.wgsl';
import sample from '../../../shaders/methods/stochastic/sample.wgsl';
import count from '../../../shaders/sort/count.wgsl';
import scan from '../../../shaders/sort/scan.wgsl';
import scatterMotions from '../../../shaders/sort/scatter-motions.wgsl';
import scatterShapes from '../../../shaders/sort/scatter-shapes.wgsl';
import sumTiles from '../../../shaders/sort/sum-tiles.wgsl';
import exchange from '../../../shaders/sources/exchange.wgsl';
import findLeavers from '../../../shaders/sources/find-leavers.wgsl';
import ask from '../../../shaders/step/ask.wgsl';
import drift from '../../../shaders/step/drift.wgsl';
import finishStep from '../../../shaders/step/finish-step.wgsl';
import watch from '../../../shaders/step/watch.wgsl';
import holdBack from '../../../shaders/surfaces/hold-back.wgsl';
import meetMovers from '../../../shaders/surfaces/meet-movers.wgsl';
import noteStarts from '../../../shaders/surfaces/note-starts.wgsl';
import pistons from '../../../shaders/surfaces/pistons.wgsl';
import exportDiscs from '../../../shaders/transfer/export.wgsl';
import markIndices from '../../../shaders/transfer/mark-indices.wgsl';
import pick from '../../../shaders/transfer/pick.wgsl';
import rankIndices from '../../../shaders/transfer/rank-indices.wgsl';

export const shaders = {
  buffers, // no stage: it has the layout of every buffer
  ask,
  bonds,
  buildNeighbors,
  clearBins,
  count,
  distances,
  drain,
  drift,
  driftCount,
  driftList,
  exchange,
  exportDiscs,
  fields,
  findLeavers,
  finishForces,
  finishSampling,
  finishStep,
  fold,
  holdBack,
  link,
  listDiscs,
  listMembers,
  listNearest,
  listPriorities,
  markIndices,
  meetMovers,
  moves,
  noteSlots,
  noteStarts,
  orderCrowds,
  pairForces,
  pick,
  pistons,
  rankIndices,
  sample,
  sampleCrowds,
  scan,
  scatterMotions,
  scatterShapes,
  searchAll,
  searchGrid,
  searchNeighbors,
  settle,
  sortChains,
  speeds,
  sumBondOrder,
  sumTiles,
  survey,
  touch,
  watch,
  wave,
};
