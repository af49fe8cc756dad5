import { tooCrowded } from '../../../core/limits.js';
import { sortByCell } from './grid.js';
import type { CpuMethod } from './method.js';

export const stochastic: CpuMethod = {
  *search(space) {
    yield* sortByCell(space);
    yield 'orderCells';
    if (space.takeAlarm()) throw tooCrowded();
    yield 'sample';
    return false;
  },
};
