// How far discs have moved from their origins. A move along an axis is `laps` times the box's size plus a `shift`.
// The two are summed apart, so that every term is a product of two 32-bit numbers.
import type { Box } from '../core/box.js';
import type { Discs } from '../core/discs.js';
import { lapsAlong } from '../core/laps.js';

export interface Origins {
  /** Rising. A disc whose id is not here is not followed. */
  id: Uint32Array;
  /** Four for each: x, y, and the laps along each. */
  places: Int32Array<ArrayBuffer>;
}

/** In the order of shaders/measure/moves.wgsl. Those with the mass are over the discs of all types, for their centre. */
// prettier-ignore
export const MOVE_SUMS = [
  'count', 'mass', 'massLaps', 'massShift', 'laps', 'shift', 'lapsLaps', 'lapsShift', 'shiftShift',
] as const;
export type MoveSums = Record<(typeof MOVE_SUMS)[number], bigint>;
/** Along x and along y. */
export type Moves = MoveSums[];

export const byMoveSum = <T>(value: (name: keyof MoveSums, place: number) => T): Record<keyof MoveSums, T> =>
  Object.fromEntries(MOVE_SUMS.map((name, place) => [name, value(name, place)])) as Record<keyof MoveSums, T>;

export function originsOf({ count, id, x, y, sectorX, sectorY }: Discs, box: Box): Origins {
  const places = new Int32Array(4 * count);
  [x, y, lapsAlong(box.x, x, sectorX), lapsAlong(box.y, y, sectorY)].forEach((column, word) => {
    for (let i = 0; i < count; i++) places[4 * i + word] = column[i];
  });
  return { id, places };
}
