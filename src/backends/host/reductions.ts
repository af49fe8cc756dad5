// Sums over the discs as they stand; shaders/survey, speeds, fields and distances.wgsl are the twins.
import { magnitude } from '../../core/arithmetic.js';
import { nearest, type Box } from '../../core/box.js';
import { COLUMNS, columnsOf } from '../../core/columns.js';
import type { Discs, Carried, Slots } from '../../core/discs.js';
import { checkClumps, planSearch } from '../../core/grid-plan.js';
import { hashDisc } from '../../core/hash.js';
import { Sum, addMotion, emptyTally, totalsOf, type Totals } from '../../core/tally.js';
import { FIELD_SUMS, type Bins, type FieldSums, type SpeedBins } from '../../measure/bins.js';
import { Cells } from '../reference/cells.js';
import { searchCells } from '../reference/methods/grid.js';
import { copySlots, slotColumns } from './slots.js';

export function survey(discs: Discs): Totals {
  const { count, x, y, vx, vy, mass, radius } = discs;
  const hashed = columnsOf(discs).flatMap((name) => (COLUMNS[name].hashed ? [discs[name]!] : []));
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

/** The slots that hold discs of a type, or all with none. */
export function ofType(slots: Slots, carried: Carried, type?: number): Slots {
  if (type === undefined) return slots;
  const isChosen = (_: number, slot: number): boolean =>
    slot < slots.count && carried.type[slots.index[slot]] >>> 0 === type;
  const columns = Object.fromEntries(slotColumns(slots).map((name) => [name, slots[name]!.filter(isChosen)]));
  return { ...columns, count: columns.index.length } as Slots;
}

function countInto(counts: number[], { width }: Bins, value: number): void {
  const bin = Math.floor(value / width);
  if (bin >= 0 && bin < counts.length) counts[bin]++;
}

export function countSpeeds({ count, vx, vy }: Slots, bins: SpeedBins): number[] {
  const counts = new Array<number>(bins.count).fill(0);
  const signed = bins.component && (bins.component === 'x' ? vx : vy);
  for (let i = 0; i < count; i++)
    countInto(counts, bins, signed ? signed[i] + (bins.count * bins.width) / 2 : magnitude(vx[i], vy[i]));
  return counts;
}

export function countDistances(discs: Slots, box: Box, bins: Bins): number[] {
  const range = bins.count * bins.width;
  const cells = new Cells(planSearch(box, discs.radius.subarray(0, discs.count), range), discs);
  const sorted = cells.sort(copySlots(discs));
  checkClumps(cells.starts, cells.plan.binCount);
  const { x, y } = sorted;
  const counts = new Array<number>(bins.count).fill(0);
  searchCells(sorted, box, cells, range, {
    add: (i, j) =>
      countInto(counts, bins, magnitude(nearest(box.x, x[j] - x[i]), nearest(box.y, y[j] - y[i]))),
  });
  return counts;
}

export function sumFields({ count, x, y, vx, vy, mass }: Slots, alongX: Bins, alongY: Bins): FieldSums {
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
