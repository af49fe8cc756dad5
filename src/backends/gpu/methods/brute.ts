import { shaders } from '../shaders.js';
import { SLICE_CHECKS, amongObstacles, part } from '../stages.js';
import { grid } from './grid.js';
import type { GpuMethod } from './method.js';

const { GROUP, MEETINGS } = shaders.searchAll.constants;

export const brute: GpuMethod = {
  lists: grid.lists,
  move: (world) => amongObstacles(world, shaders.drift),
  search(world) {
    const tiles = Math.ceil(world.capacity / GROUP);
    const rows = Math.ceil((Math.floor(tiles / 2) + 1) / MEETINGS);
    const rowsASlice = Math.max(1, Math.floor(SLICE_CHECKS / (tiles * MEETINGS * GROUP * GROUP)));
    return Array.from({ length: Math.ceil(rows / rowsASlice) }, (_, slice) => {
      const first = slice * rowsASlice;
      const workgroups: [number, number] = [tiles, Math.min(rowsASlice, rows - first)];
      return { ...world.stage(shaders.searchAll, workgroups, part({ first })), isSlice: rows > rowsASlice };
    });
  },
};
