// From the sums of src/measure/moves.ts to the mean squared displacement. It is exact until the last divisions.
import type { Vector } from '../scene/schema.js';
import type { Scales } from './measurement.js';
import type { Moves } from './moves.js';

/** Of the discs that were there at the origin, and still are. */
export interface Displacement {
  /** Since the origin. */
  time: number;
  count: number;
  /** The mean squared displacement, with `drift` taken out of each disc's; 0 with no discs. */
  msd: number;
  /** How far their centre of mass has moved. It is that of all types. */
  drift: Vector;
}

export function displacementOf(
  moves: Moves,
  time: number,
  { units: { perLength }, setup: { box } }: Pick<Scales, 'units' | 'setup'>,
): Displacement {
  const [count, mass] = [moves[0].count, moves[0].mass || 1n];
  const [x, y] = moves.map((sums, axis) => {
    const size = BigInt(box[axis ? 'y' : 'x'].size);
    const moved = size * sums.laps + sums.shift;
    const squares = size * size * sums.lapsLaps + 2n * size * sums.lapsShift + sums.shiftShift;
    const carried = size * sums.massLaps + sums.massShift;
    // The sum of (move - drift)^2, times the mass squared.
    return {
      carried,
      spread: mass * mass * squares - 2n * mass * carried * moved + count * carried * carried,
    };
  });
  return {
    time,
    count: Number(count),
    msd: Number(x.spread + y.spread) / Number(mass * mass * (count || 1n)) / perLength / perLength,
    drift: [x, y].map(({ carried }) => Number(carried) / Number(mass) / perLength) as Vector,
  };
}
