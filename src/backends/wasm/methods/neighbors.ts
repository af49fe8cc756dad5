import { sortByCell } from './grid.js';
import type { CpuMethod } from './method.js';

export const neighbors: CpuMethod = {
  *search(space, tally) {
    if (space.hasNeighborList) yield 'checkNeighbors';
    if (space.takeAlarm() || !space.hasNeighborList) {
      yield* sortByCell(space);
      yield* space.neighbors.fill('buildNeighbors');
      space.hasNeighborList = true;
      tally.rebuilds.add(1);
    }
    yield* space.contacts.fill('searchNeighbors');
    return true;
  },
};
