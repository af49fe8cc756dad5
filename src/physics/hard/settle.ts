// The end of a hard step; meet-movers.wgsl and hold-back.wgsl in shaders/surfaces/ are the twins.
import type { Mover } from '../surfaces/bodies.js';
import { meetMovers } from '../surfaces/movers.js';
import { holdBack } from '../surfaces/obstacles.js';
import type { World } from '../world.js';

/** Answers the movers for slot i, and undoes a push across an obstacle. `starts` has x and y for each index. */
export function settle(world: World, i: number, movers: Mover[], starts: Int32Array): void {
  const { obstacles } = world.params;
  const at = 2 * world.discs.index[i];
  if (movers.length > 0) meetMovers(world, i, movers, starts[at], starts[at + 1]);
  if (obstacles) holdBack(world, i, obstacles, starts[at], starts[at + 1]);
}
