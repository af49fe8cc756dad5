import ask from '../../shaders/ask.wgsl';
import buildNeighbors from '../../shaders/build-neighbors.wgsl';
import count from '../../shaders/count.wgsl';
import distances from '../../shaders/distances.wgsl';
import drain from '../../shaders/drain.wgsl';
import driftCount from '../../shaders/drift-count.wgsl';
import drift from '../../shaders/drift.wgsl';
import exchange from '../../shaders/exchange.wgsl';
import exportDiscs from '../../shaders/export.wgsl';
import fields from '../../shaders/fields.wgsl';
import findLeavers from '../../shaders/find-leavers.wgsl';
import finishSampling from '../../shaders/finish-sampling.wgsl';
import finishStep from '../../shaders/finish-step.wgsl';
import fold from '../../shaders/fold.wgsl';
import holdBack from '../../shaders/hold-back.wgsl';
import buffers from '../../shaders/lib/buffers.wgsl';
import link from '../../shaders/link.wgsl';
import listBonds from '../../shaders/list-bonds.wgsl';
import listPriorities from '../../shaders/list-priorities.wgsl';
import markIndices from '../../shaders/mark-indices.wgsl';
import meetMovers from '../../shaders/meet-movers.wgsl';
import moves from '../../shaders/moves.wgsl';
import noteStarts from '../../shaders/note-starts.wgsl';
import orderCrowds from '../../shaders/order-crowds.wgsl';
import pick from '../../shaders/pick.wgsl';
import rankIndices from '../../shaders/rank-indices.wgsl';
import sampleCrowds from '../../shaders/sample-crowds.wgsl';
import sample from '../../shaders/sample.wgsl';
import scan from '../../shaders/scan.wgsl';
import scatter from '../../shaders/scatter.wgsl';
import searchAll from '../../shaders/search-all.wgsl';
import searchGrid from '../../shaders/search-grid.wgsl';
import searchNeighbors from '../../shaders/search-neighbors.wgsl';
import settle from '../../shaders/settle.wgsl';
import sortChains from '../../shaders/sort-chains.wgsl';
import speeds from '../../shaders/speeds.wgsl';
import sumBonds from '../../shaders/sum-bonds.wgsl';
import sumTiles from '../../shaders/sum-tiles.wgsl';
import survey from '../../shaders/survey.wgsl';
import touch from '../../shaders/touch.wgsl';
import wave from '../../shaders/wave.wgsl';

export const shaders = {
  buffers, // no stage: it has the layout of every buffer
  ask,
  buildNeighbors,
  count,
  distances,
  drain,
  drift,
  driftCount,
  exchange,
  exportDiscs,
  fields,
  findLeavers,
  finishSampling,
  finishStep,
  fold,
  holdBack,
  link,
  listBonds,
  listPriorities,
  markIndices,
  meetMovers,
  moves,
  noteStarts,
  orderCrowds,
  pick,
  rankIndices,
  sample,
  sampleCrowds,
  scan,
  scatter,
  searchAll,
  searchGrid,
  searchNeighbors,
  settle,
  sortChains,
  speeds,
  sumBonds,
  sumTiles,
  survey,
  touch,
  wave,
};
