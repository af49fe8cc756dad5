// Soft contacts: each adds to the kicks of its two discs, in any order, and `settle` then applies the sums.
import { settle } from '../../../physics/soft/settle.js';
import { springTable } from '../../../physics/soft/springs.js';
import { touchPair } from '../../../physics/soft/touch.js';
import type { ReferenceLaw } from './law.js';

export const soft: ReferenceLaw = {
  allocate: ({ springs, discs, capacity }, world) => ({
    springs: {
      table: springTable(springs!, discs.id, capacity)!,
      placeOf: (slot) => world.discs.index[slot],
    },
    kicks: { x: new Int32Array(capacity), y: new Int32Array(capacity), spin: new Int32Array(capacity) },
  }),
  respond: (world, contacts) => contacts.forEach((i, j) => touchPair(world, i, j)),
  settle,
};
