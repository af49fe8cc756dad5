import type { Work } from '../module.js';
import type { Workspace } from '../workspace.js';
import type { CpuMethod } from './method.js';

/** The counting sort of kernels/cells.ts. */
export function* sortByCell({ kernels }: Workspace): Work {
  yield 'count';
  kernels.admitLeavers();
  yield 'move';
  kernels.finishSort();
}

export const grid: CpuMethod = {
  *search(space) {
    yield* sortByCell(space);
    yield* space.contacts.fill('searchGrid');
    return true;
  },
};
