// The four methods: the tasks of each once the discs have drifted. src/backends/reference/methods/index.ts is the twin.
import type { Slots } from '../../../core/discs.js';
import { tooCrowded } from '../../../core/limits.js';
import type { Method } from '../../../core/methods.js';
import type { Tally } from '../../../core/tally.js';
import { copySlots, slotColumns } from '../../host/slots.js';
import type { Work } from '../module.js';
import type { Workspace } from '../workspace.js';

/** What a method keeps from step to step, besides the workspace. */
export interface Notes {
  hasList: boolean;
  tally: Tally;
}

interface CpuMethod {
  /** Puts the discs in the slots where they stay, for a method that has no cells to sort them by. */
  arrange?(discs: Slots): Slots;
  /** Finds the overlapping pairs, and tells whether there can be any. The stochastic method does all its work here. */
  search(space: Workspace, notes: Notes): Work<boolean>;
}

function* sort({ kernels }: Workspace): Work {
  yield 'count';
  kernels.admitLeavers();
  yield 'move';
  kernels.finishSort();
}

/** Then a disc's own diameter is as far as it reaches to any later one. */
function largestFirst(discs: Slots): Slots {
  const order = discs.index.slice().sort((a, b) => discs.radius[b] - discs.radius[a]);
  const sorted = copySlots(discs);
  for (const name of slotColumns(discs))
    order.forEach((from, slot) => (sorted[name]![slot] = discs[name]![from]));
  return sorted;
}

export const CPU_METHODS: Record<Method, CpuMethod> = {
  brute: {
    arrange: largestFirst,
    *search(space) {
      yield 'sketch';
      yield* space.contacts.fill('searchAll');
      return true;
    },
  },
  grid: {
    *search(space) {
      yield* sort(space);
      yield* space.contacts.fill('searchGrid');
      return true;
    },
  },
  neighbors: {
    *search(space, notes) {
      if (notes.hasList) yield 'checkNeighbors';
      if (space.takeAlarm() || !notes.hasList) {
        yield* sort(space);
        yield* space.neighbors.fill('buildNeighbors');
        notes.hasList = true;
        notes.tally.rebuilds.add(1);
      }
      yield* space.contacts.fill('searchNeighbors');
      return true;
    },
  },
  stochastic: {
    *search(space) {
      yield* sort(space);
      yield 'orderCells';
      if (space.takeAlarm()) throw tooCrowded();
      yield 'sample';
      return false;
    },
  },
};
