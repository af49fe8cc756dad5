// What the host calls: src/backends/wasm/module.ts has the types.
import { countChunk, moveChunk } from './cells';
import { driftChunk } from './drift';
import { noteSlotsChunk } from './forces/bonds';
import { finishForcesChunk } from './forces/each-disc';
import { addForcesChunk } from './forces/pairs';
import { resolveChunk } from './hard/resolve';
import { settleHardChunk } from './hard/settle';
import { searchAllChunk, sketchChunk } from './methods/brute';
import { searchGridChunk } from './methods/grid';
import { buildChunk, checkChunk, searchListChunk } from './methods/neighbors';
import { orderChunk, sampleChunk } from './methods/stochastic';
import { touchChunk } from './soft/touch';
import { settleSoftChunk } from './soft/settle';
import { surveyChunk } from './survey';
import { share } from './threads';

export { findCandidates } from './pairs/search';
export { admitLeavers, finishSort } from './cells';
export { setCount } from './chunk';
export { addBondForces } from './forces/bonds';
export { addRestForces } from './forces/pairs';
export { resolveRest } from './hard/resolve';
export { divisorOf } from './grid-plan';
export { acceptSearch } from './pair-list';
export { planSketches } from './sketch';
export { touchRest } from './soft/touch';
export { serve, isDone } from './threads';

export { AXIS_BYTES, LEVEL_BYTES } from './grid-plan';
export { PLACES, TOUCH_BYTES } from './surfaces/touch';
export { LIST_BYTES } from './pair-list';
export { SCRATCH_BYTES } from './hard/pair-sort';
export {
  CHUNKS,
  CHUNK_BYTES,
  FORCES,
  HEAP,
  HITS,
  MOST_CHUNKS,
  OBSTACLES,
  PARAMETERS,
  SAMPLING,
  SOFTNESS,
  THREAD_POOL,
  TICK,
  WORLD,
  X_AXIS,
  Y_AXIS,
} from './world';

// The tasks, which all threads share.

export function drift(): void {
  share(driftChunk);
}

export function count(): void {
  share(countChunk);
}

export function move(): void {
  share(moveChunk);
}

export function sketch(): void {
  share(sketchChunk);
}

export function searchAll(): void {
  share(searchAllChunk);
}

export function searchGrid(): void {
  share(searchGridChunk);
}

export function checkNeighbors(): void {
  share(checkChunk);
}

export function buildNeighbors(): void {
  share(buildChunk);
}

export function searchNeighbors(): void {
  share(searchListChunk);
}

export function addForces(): void {
  share(addForcesChunk);
}

export function noteSlots(): void {
  share(noteSlotsChunk);
}

export function finishForces(): void {
  share(finishForcesChunk);
}

export function resolve(): void {
  share(resolveChunk);
}

export function touch(): void {
  share(touchChunk);
}

export function settleSoft(): void {
  share(settleSoftChunk);
}

export function orderCells(): void {
  share(orderChunk);
}

export function sample(): void {
  share(sampleChunk);
}

export function settleHard(): void {
  share(settleHardChunk);
}

export function survey(): void {
  share(surveyChunk);
}
