import { shaders } from '../shaders.js';
import { amongObstacles, onNeighborList, overList, sortBuffers, sortDiscs } from '../stages.js';
import { grid } from './grid.js';
import type { GpuMethod } from './method.js';

export const neighbors: GpuMethod = {
  buffers: (capacity, binCount) => ({ ...sortBuffers(capacity, binCount), anchors: capacity }),
  lists: { ...grid.lists, neighbors: 2.5 }, // enough for the default skin
  prepare: sortDiscs,
  move: (world) => [...amongObstacles(world, shaders.drift), ...sortDiscs(world)],
  buildList: (world) => [world.overDiscs(shaders.buildNeighbors, onNeighborList(world))],
  search: (world) => [overList(world, shaders.searchNeighbors, 'neighbors')],
};
