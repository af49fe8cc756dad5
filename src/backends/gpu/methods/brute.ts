import { shaders } from '../shaders.js';
import { SLICE_CHECKS, amongObstacles, part, turnsFor } from '../stages.js';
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
    const firsts = Array.from({ length: Math.ceil(rows / rowsASlice) }, (_, slice) => slice * rowsASlice);
    return firsts.flatMap((first) =>
      turnsFor(world, 'contacts').map(({ turn, turns }) => {
        const workgroups: [number, number] = [Math.ceil(tiles / turns), Math.min(rowsASlice, rows - first)];
        const slice = world.stage(shaders.searchAll, workgroups, part({ first, turn, turns }));
        return { ...slice, isSlice: firsts.length * turns > 1 };
      }),
    );
  },
};
