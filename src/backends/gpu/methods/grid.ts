import { shaders } from '../shaders.js';
import { amongObstacles, placeDiscs, searchInto, sortBuffers, sortDiscs } from '../stages.js';
import type { GpuMethod } from './method.js';

export const grid: GpuMethod = {
  buffers: sortBuffers,
  lists: { contacts: 0.25 }, // four times what `gas` needs
  prepare: sortDiscs,
  move: (world) => [...amongObstacles(world, shaders.driftCount), ...placeDiscs(world)],
  search: (world) => searchInto(world, 'contacts', shaders.searchGrid),
};
