// The bond order of a disc is the sum of exp(6i angle) over its six nearest neighbours, as two whole numbers of unit ONE.
// Of equally near discs, the lower index is nearer. The search goes in rounds of growing reach, and each round settles
// the discs that have six neighbours within it. So the result does not depend on the rounds, or on who runs them.
import type { Box } from '../core/box.js';

/** In place of a sum's first number: for a disc that no round has settled, and for one of another type. */
export const UNSETTLED = 2 ** 30;
export const LEFT_OUT = 2 ** 30 + 1;

export type NearestRound = {
  reach: number;
  /** Along x and y. A disc within reach lies in the same cell or an adjacent one. */
  cells: number[];
  width: number[];
  /** Cells are folded onto a table of bins, whose length is this plus one. */
  mask: number;
};

export function nearestRound({ x, y }: Box, count: number, reach: number): NearestRound {
  // `magnitude` may round a length down.
  const cells = [x, y].map(({ size }) => Math.max(1, Math.floor(size / (1.001 * reach + 2))));
  return {
    reach: Math.ceil(Math.min(reach, 2 ** 30)),
    cells,
    width: [x, y].map(({ size }, k) => Math.floor(size / cells[k])),
    mask: 2 ** (32 - Math.clz32(count)) - 1,
  };
}

/** Enough for a dense clump, then for most discs of an even gas, and then for the rest of those. */
export function usualReaches({ x, y }: Box, count: number, meanRadius: number): number[] {
  const [dense, even] = [4 * meanRadius, 2.2 * Math.sqrt((x.size * y.size) / count)];
  return [...(1.5 * dense < even ? [dense] : []), even, 2 * even];
}
