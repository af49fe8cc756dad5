// The sums of src/measure/moves.ts; shaders/measure/moves.wgsl is the twin.
import type { Box } from '../../core/box.js';
import type { Discs } from '../../core/discs.js';
import { Sum } from '../../core/tally.js';
import { byMoveSum, originsOf, type Moves, type Origins } from '../../measure/moves.js';

const addProduct = (sum: Sum, a: number, b: number): void => sum.addProduct(Math.abs(a), a < 0 ? -b : b);

export function sumMoves(discs: Discs, box: Box, origins: Origins, type?: number): Moves {
  const axes = [0, 1].map(() => byMoveSum(() => new Sum()));
  const { id, places } = originsOf(discs, box);
  for (let i = 0, from = 0; i < discs.count; i++) {
    while (origins.id[from] < id[i]) from++;
    if (origins.id[from] !== id[i]) continue;
    for (let axis = 0; axis < 2; axis++) {
      const sums = axes[axis];
      const shift = places[4 * i + axis] - origins.places[4 * from + axis];
      const laps = places[4 * i + 2 + axis] - origins.places[4 * from + 2 + axis];
      sums.mass.add(discs.mass[i]);
      addProduct(sums.massLaps, discs.mass[i], laps);
      addProduct(sums.massShift, discs.mass[i], shift);
      if (type !== undefined && discs.type[i] !== type) continue;
      sums.count.add(1);
      sums.laps.add(laps);
      sums.shift.add(shift);
      addProduct(sums.lapsLaps, laps, laps);
      addProduct(sums.lapsShift, laps, shift);
      addProduct(sums.shiftShift, shift, shift);
    }
  }
  return axes.map((sums) => byMoveSum((name) => sums[name].total));
}
