// A run's bonds, in the user's units, and as the whole numbers of physics/forces/bonds.ts.
import { FASTEST, ONE, magnitude } from '../../core/arithmetic.js';
import { nearest } from '../../core/box.js';
import { placeOfId, type Discs } from '../../core/discs.js';
import { badInput, brief, grouped, tooLarge } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { BOND, BOND_WORDS } from '../../physics/forces/bonds.js';
import type { Setup } from '../../physics/parameters.js';
import type { Batch } from '../particles.js';
import { perForce, type Frame, type Units } from '../units.js';
import type { Bond, Spring } from './schema.js';

/** Bonds are rows of these numbers, with the lower id first. One that never breaks has an infinite `maxForce`. */
export const LINK = { i: 0, j: 1, stiffness: 2, length: 3, maxForce: 4 } as const;
export const LINK_NUMBERS = 5;

const LONGEST = 2 ** 30;

/** Which discs there are, with their radii in the user's units. */
type Sized = { id: Uint32Array; radius: ArrayLike<number> };

function rowOf(
  { id, radius }: Sized,
  a: number,
  b: number,
  { stiffness, length, maxForce }: Spring,
): number[] {
  return [
    id[Math.min(a, b)],
    id[Math.max(a, b)],
    stiffness,
    length ?? radius[a] + radius[b],
    maxForce ?? Infinity,
  ];
}

/** `key` names the list in errors. */
export function listedBonds(bonds: Bond[], key: string, discs: Sized): Float64Array {
  const rows = new Float64Array(LINK_NUMBERS * bonds.length);
  bonds.forEach((bond, k) => {
    const [a, b] = bond.ids.map((id) => {
      if (placeOfId(discs.id, id) >= 0) return placeOfId(discs.id, id);
      throw badInput(`${key}[${k}].ids names the disc ${id}, which is not there.`, {
        key: `${key}[${k}].ids`,
      });
    });
    if (a === b)
      throw badInput(`${key}[${k}].ids must name two different discs.`, { key: `${key}[${k}].ids` });
    rows.set(rowOf(discs, a, b, bond), LINK_NUMBERS * k);
  });
  return rows;
}

/** A fill's last chain is shorter where its count does not come out even. */
export function chainBonds({ fill: { chain }, start, end }: Batch, discs: Sized): Float64Array {
  if (!chain) return new Float64Array(0);
  const rows = new Float64Array(LINK_NUMBERS * (end - start - Math.ceil((end - start) / chain.discs)));
  for (let i = start, at = 0; i < end; i++)
    if ((i - start) % chain.discs > 0) rows.set(rowOf(discs, i - 1, i, chain), LINK_NUMBERS * at++);
  return rows;
}

/** Undefined if there are none. */
export function joinedBonds(lists: (Float64Array | undefined)[]): Float64Array | undefined {
  const length = lists.reduce((sum, rows) => sum + (rows?.length ?? 0), 0);
  if (length > LINK_NUMBERS * LIMITS.bonds)
    throw tooLarge(
      `There would be ${grouped(length / LINK_NUMBERS)} bonds, and the limit is ${grouped(LIMITS.bonds)}.`,
      { key: 'bonds' },
    );
  const joined = new Float64Array(length);
  lists.reduce((at, rows = new Float64Array(0)) => (joined.set(rows, at), at + rows.length), 0);
  return length > 0 ? joined : undefined;
}

/** Calls `visit` with where each row begins, and the places of its discs among these ids. */
export function forBonds(
  rows: Float64Array,
  ids: Uint32Array,
  visit: (at: number, a: number, b: number) => void,
): void {
  for (let at = 0; at < rows.length; at += LINK_NUMBERS)
    visit(at, placeOfId(ids, rows[at + LINK.i]), placeOfId(ids, rows[at + LINK.j]));
}

/** Those that a back end has not marked as broken in `words`, and whose discs are among these ids. */
export function intactBonds(
  rows: Float64Array,
  words: Int32Array,
  ids: Uint32Array,
): Float64Array | undefined {
  const intact = new Float64Array(rows.length);
  let length = 0;
  forBonds(rows, ids, (at, a, b) => {
    if (a < 0 || b < 0 || words[(at / LINK_NUMBERS) * BOND_WORDS + BOND.isBroken]) return;
    intact.set(rows.subarray(at, at + LINK_NUMBERS), length);
    length += LINK_NUMBERS;
  });
  return length > 0 ? intact.slice(0, length) : undefined;
}

/** What the step is tuned for. It refuses a bond that would reach its disc the other way round a periodic box. */
export function surveyBonds(
  rows: Float64Array,
  { id, x, y }: Discs,
  { units, setup: { box } }: Frame,
): Setup['bonds'] {
  const half =
    Math.min(...[box.x, box.y].map(({ size, periodic }) => (periodic ? size / 2 : LONGEST))) /
    units.perLength;
  const onDisc = new Float64Array(id.length);
  let [stiffness, energy] = [0, 0];
  forBonds(rows, id, (at, a, b) => {
    const [own, length] = [rows[at + LINK.stiffness], rows[at + LINK.length]];
    if (length >= half)
      throw badInput(
        `The bond between ${id[a]} and ${id[b]} has a length of ${brief(length)}, which is too long for the box: keep it under ${brief(half)}.`,
        { key: 'bonds' },
      );
    const stretch =
      magnitude(nearest(box.x, x[b] - x[a]), nearest(box.y, y[b] - y[a])) / units.perLength - length;
    stiffness = Math.max(stiffness, (onDisc[a] += own), (onDisc[b] += own));
    if (own * stretch <= rows[at + LINK.maxForce]) energy = Math.max(energy, (own * stretch * stretch) / 2);
  });
  return { stiffness, energy };
}

/** For a load of the discs with these ids. */
export function wholeBonds(rows: Float64Array, ids: Uint32Array, units: Units): Int32Array<ArrayBuffer> {
  const words = new Int32Array((rows.length / LINK_NUMBERS) * BOND_WORDS);
  const [{ perLength }, perStiffness] = [units, perForce(units) / units.perLength];
  forBonds(rows, ids, (at, a, b) => {
    const stiffness = Math.min(FASTEST, rows[at + LINK.stiffness] * perStiffness);
    const gain = Math.ceil(stiffness);
    const first = (at / LINK_NUMBERS) * BOND_WORDS;
    words[first + BOND.a] = a;
    words[first + BOND.b] = b;
    words[first + BOND.length] = Math.round(rows[at + LINK.length] * perLength);
    words[first + BOND.deepest] = Math.min(LONGEST, FASTEST / stiffness);
    words[first + BOND.gain] = gain;
    words[first + BOND.stiffness] = Math.round((ONE * stiffness) / gain);
    words[first + BOND.mostStretch] = Math.min(
      LONGEST,
      (rows[at + LINK.maxForce] / rows[at + LINK.stiffness]) * perLength,
    );
  });
  return words;
}

/** The bonds that hold, by id, with i < j and in the order in which they were made. */
export interface Bonds {
  i: Uint32Array;
  j: Uint32Array;
  /** How hard each pulls. It is negative where it pushes. */
  force: Float64Array;
  stiffness: Float64Array;
  length: Float64Array;
  /** Infinite for one that never breaks. */
  maxForce: Float64Array;
}
