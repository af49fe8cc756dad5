import { shaders } from '../shaders.js';
import { amongObstacles, searchInto, sortBuffers, sortDiscs } from '../stages.js';
import { grid } from './grid.js';
import type { GpuMethod } from './method.js';

export const neighbors: GpuMethod = {
  buffers: (world) => ({ ...sortBuffers(world, world.plan), anchors: world.capacity }),
  lists: { ...grid.lists, neighbors: 2.5 }, // enough for the default skin
  prepare: sortDiscs,
  move: (world) => [...amongObstacles(world, shaders.drift), ...sortDiscs(world)],
  buildList: (world) => searchInto(world, 'neighbors', shaders.buildNeighbors),
  search(world) {
    const { shards, lanes } = world.lists.neighbors;
    return searchInto(world, 'contacts', shaders.searchNeighbors, shards * lanes);
  },
};
