// The search in plain loops, with all points on one level.
import { LIMITS } from '../core/limits.js';
import { tooManyNear, type Pairs } from './points.js';
import { STEPS, emptySketches, type Search, type Sketcher } from './sketch.js';

function find({ count, spans, write }: Sketcher, brute: boolean): Pairs {
  const sketches = emptySketches(count);
  write(sketches);
  const [places, { reach }] = [[sketches.x, sketches.y], sketches];
  const gap = (a: number, b: number, axis: number): number =>
    (((places[axis][a] - places[axis][b]) | 0) * spans[axis]) / STEPS;
  const areNear = (a: number, b: number): boolean =>
    gap(a, b, 0) ** 2 + gap(a, b, 1) ** 2 <= (reach[a] + reach[b]) ** 2;

  // Brute force is a grid of one cell.
  const cells = spans.map((span) => (brute ? 1 : Math.max(1, Math.floor(Math.min(span, 2 ** 26)))));
  const along = (index: number, axis: number, offset: number): number =>
    (Math.floor(((places[axis][index] >>> 0) / STEPS) * cells[axis]) + cells[axis] + offset) % cells[axis];
  const cellOf = (index: number, across = 0, up = 0): number =>
    along(index, 0, across) + cells[0] * along(index, 1, up);
  const members = new Map<number, number[]>();
  for (let index = 0; index < count; index++) {
    if (!members.has(cellOf(index))) members.set(cellOf(index), []);
    members.get(cellOf(index))!.push(index);
  }

  const partners: Uint32Array[] = [];
  let found = 0;
  for (let a = 0; a < count; a++) {
    const around = new Set([-1, 0, 1].flatMap((up) => [-1, 0, 1].map((across) => cellOf(a, across, up))));
    const near: number[] = [];
    for (const cell of around)
      for (const b of members.get(cell) ?? []) if (b > a && areNear(a, b)) near.push(b);
    partners.push(Uint32Array.from(near).sort());
    if ((found += near.length) > LIMITS.pairs) throw tooManyNear();
  }
  const [i, j] = [new Uint32Array(found), new Uint32Array(found)];
  for (let a = 0, k = 0; a < count; k += partners[a++].length) {
    i.fill(a, k, k + partners[a].length);
    j.set(partners[a], k);
  }
  return { i, j };
}

export const referenceSearch: Search = { find };
