// A step is drift-list and search-grid, and then the contact law responds: see ../phases.ts. Every 32 steps the bins are
// emptied, and the discs are sorted by blocks of cells, which only keeps neighbours close in memory.
import { covering } from '../dispatch.js';
import { shaders } from '../shaders.js';
import { amongObstacles, searchInto, sortBuffers, sortByBlocks } from '../stages.js';
import type { GpuMethod } from './method.js';

export const grid: GpuMethod = {
  buffers: (world) => ({
    ...sortBuffers(world, world.blockPlan),
    bin_heads: 4 * Math.ceil(world.plan.binCount / 4),
  }),
  lists: { contacts: 0.25 }, // twice what `gas` needs at `dt` 0.1
  prepare: (world) => [world.overDiscs(shaders.listDiscs)],
  beforeWatch: (world) => [
    world.stage(shaders.clearBins, covering(shaders.clearBins, world.plan.binCount / 4)),
  ],
  tidy: sortByBlocks,
  move: (world) => amongObstacles(world, shaders.driftList),
  search: (world) => searchInto(world, 'contacts', shaders.searchGrid),
};
