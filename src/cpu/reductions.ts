// Sums over the discs as they stand; shaders/survey, speeds, fields and distances.wgsl are the twins.
import { magnitude } from '../model/arithmetic.js';
import { nearest, type Box } from '../model/box.js';
import type { Bodies, Discs } from '../model/discs.js';
import { FIELD_SUMS, type Bins, type FieldSums } from '../model/engine.js';
import { checkClumps, planSearch } from '../model/grid-plan.js';
import { hashDisc } from '../model/hash.js';
import { Sum, addMotion, emptyTally, totalsOf, type Totals } from '../model/tally.js';
import { copyBodies } from './bodies.js';
import { Cells } from './cells.js';
import { searchCells } from './grid.js';

export function survey(bodies: Bodies, { id, type }: Pick<Discs, 'id' | 'type'>): Totals {
  const { count, rank, x, y, vx, vy, radius, mass } = bodies;
  const tally = emptyTally();
  const words = new Int32Array(8);
  for (let i = 0; i < count; i++) {
    words[0] = id[rank[i]];
    words[1] = x[i];
    words[2] = y[i];
    words[3] = vx[i];
    words[4] = vy[i];
    words[5] = radius[i];
    words[6] = mass[i];
    words[7] = type[rank[i]];
    tally.hashLow.add(hashDisc(0, words));
    tally.hashHigh.add(hashDisc(1, words));
    addMotion(tally, mass[i], vx[i], vy[i]);
    tally.fastest = Math.max(tally.fastest, magnitude(vx[i], vy[i]));
  }
  return totalsOf(tally);
}

function countInto(counts: number[], { width }: Bins, value: number): void {
  const bin = Math.floor(value / width);
  if (bin < counts.length) counts[bin]++;
}

export function countSpeeds({ count, vx, vy }: Bodies, bins: Bins): number[] {
  const counts = new Array<number>(bins.count).fill(0);
  for (let i = 0; i < count; i++) countInto(counts, bins, magnitude(vx[i], vy[i]));
  return counts;
}

export function countDistances(bodies: Bodies, box: Box, bins: Bins): number[] {
  const range = bins.count * bins.width;
  const cells = new Cells(planSearch(box, bodies.radius, range), bodies);
  const sorted = cells.sort(copyBodies(bodies));
  checkClumps(cells.starts, cells.plan.binCount);
  const { x, y } = sorted;
  const counts = new Array<number>(bins.count).fill(0);
  searchCells(sorted, box, cells, range, {
    add: (i, j) =>
      countInto(counts, bins, magnitude(nearest(box.x, x[j] - x[i]), nearest(box.y, y[j] - y[i]))),
  });
  return counts;
}

export function sumFields({ count, x, y, vx, vy, mass }: Bodies, alongX: Bins, alongY: Bins): FieldSums {
  type Cell = Record<keyof FieldSums, Sum>;
  const binOf = (bins: Bins, position: number): number =>
    Math.min(Math.floor(position / bins.width), bins.count - 1);
  const cells = new Array<Cell | undefined>(alongX.count * alongY.count).fill(undefined);
  for (let i = 0; i < count; i++) {
    const bin = binOf(alongY, y[i]) * alongX.count + binOf(alongX, x[i]);
    const cell = (cells[bin] ??= Object.fromEntries(FIELD_SUMS.map((name) => [name, new Sum()])) as Cell);
    cell.count.add(1);
    cell.mass.add(mass[i]);
    addMotion(cell, mass[i], vx[i], vy[i]);
  }
  const column = (name: keyof FieldSums): bigint[] => cells.map((cell) => cell?.[name].total ?? 0n);
  return Object.fromEntries(FIELD_SUMS.map((name) => [name, column(name)])) as FieldSums;
}
