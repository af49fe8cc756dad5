// Sums over the discs as they stand; survey, speeds and fields in shaders/measure/ are the twins.
import { magnitude } from '../../core/arithmetic.js';
import { hashedIn } from '../../core/columns.js';
import type { Discs } from '../../core/discs.js';
import { hashDisc } from '../../core/hash.js';
import { Sum, addMotion, emptyTally, totalsOf, type Totals } from '../../core/tally.js';
import { FIELD_SUMS, type Bins, type FieldSums, type SpeedBins } from '../../measure/bins.js';

export function survey(discs: Discs): Totals {
  const { count, x, y, vx, vy, mass, radius } = discs;
  const hashed = hashedIn(discs).map((name) => discs[name]!);
  const tally = emptyTally();
  const words = new Int32Array(hashed.length);
  for (let i = 0; i < count; i++) {
    for (let k = 0; k < words.length; k++) words[k] = hashed[k][i];
    tally.hashLow.add(hashDisc(0, words));
    tally.hashHigh.add(hashDisc(1, words));
    addMotion(tally, mass[i], vx[i], vy[i]);
    tally.squaredRadii.add(radius[i] * radius[i]);
    tally.momentX.addProduct(mass[i] * (x[i] >> 15), vx[i]);
    tally.momentY.addProduct(mass[i] * (y[i] >> 15), vy[i]);
    tally.crossX.addProduct(mass[i] * (y[i] >> 15), vx[i]);
    tally.crossY.addProduct(mass[i] * (x[i] >> 15), vy[i]);
    if (discs.spin) tally.spinEnergy.addProduct(mass[i] * Math.abs(discs.spin[i]), Math.abs(discs.spin[i]));
    if (discs.pinned) tally.pinnedDiscs.add(discs.pinned[i]);
    tally.fastest = Math.max(tally.fastest, magnitude(vx[i], vy[i]));
  }
  return totalsOf(tally);
}

export function countSpeeds(
  { count, vx, vy }: Pick<Discs, 'count' | 'vx' | 'vy'>,
  bins: SpeedBins,
): number[] {
  const counts = new Array<number>(bins.count).fill(0);
  const signed = bins.component && (bins.component === 'x' ? vx : vy);
  for (let i = 0; i < count; i++) {
    const value = signed ? signed[i] + (bins.count * bins.width) / 2 : magnitude(vx[i], vy[i]);
    const bin = Math.floor(value / bins.width);
    if (bin >= 0 && bin < bins.count) counts[bin]++;
  }
  return counts;
}

export function sumFields(
  { count, x, y, vx, vy, mass }: Pick<Discs, 'count' | 'x' | 'y' | 'vx' | 'vy' | 'mass'>,
  alongX: Bins,
  alongY: Bins,
): FieldSums {
  type Cell = Record<keyof FieldSums, Sum>;
  const binOf = (bins: Bins, position: number): number =>
    Math.min(Math.floor(position / bins.width), bins.count - 1);
  const cells = new Array<Cell | undefined>(alongX.count * alongY.count).fill(undefined);
  for (let i = 0; i < count; i++) {
    const bin = binOf(alongY, y[i]) * alongX.count + binOf(alongX, x[i]);
    const cell = (cells[bin] ??= Object.fromEntries(FIELD_SUMS.map((name) => [name, new Sum()])) as Cell);
    addMotion(cell, mass[i], vx[i], vy[i]);
  }
  const column = (name: keyof FieldSums): bigint[] => cells.map((cell) => cell?.[name].total ?? 0n);
  return Object.fromEntries(FIELD_SUMS.map((name) => [name, column(name)])) as FieldSums;
}
