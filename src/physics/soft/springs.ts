// What soft contacts remember from step to step; shaders/contacts/soft/springs.wgsl and kernels/soft/springs.ts are the twins.
// The smaller disc of a pair keeps the springs. It can touch at most six of its own size or more, so a few fixed
// entries for each disc do, and no hash table is needed.
import { placeOfId } from '../../core/discs.js';

/** For each disc: its pairs, walls and obstacles together. */
export const ENTRIES = 7;
/** A disc's words. Their place is its index, or in the kernels its slot. The GPU sums its kicks in the last three. */
export const SPRING_WORDS = 32;

/** The marks come first, then a disc's priority or a surface's key for each entry, and then the three springs of each. */
const MARKS = 0;
const PARTNERS = 1;
export const STRETCHES = PARTNERS + ENTRIES;

/**
 * Bit k of the marks says that entry k was in use in the last step, and bit SURFACES + k that it was a surface's. From
 * bit RENEWED on they say the same of this step.
 */
const [SURFACES, RENEWED] = [8, 16];
const ALL = (1 << ENTRIES) - 1;
/** A contact of this step has found no entry. */
const FULL = 1 << (RENEWED + ENTRIES);
export const NO_ENTRY = -1;

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);
const heldPairs = (marks: number): number => (marks ^ (marks >> SURFACES)) & ALL;

/**
 * A surface is known by its normal, in twice 12 bits, so a spring follows a disc from one segment or obstacle onto the
 * next. The `rank` among the disc's surfaces of the step settles ties.
 */
export const surfaceKey = (nx: number, ny: number, rank: number): number =>
  ((nx >> 12) << 20) | (((ny >> 12) & 0xfff) << 8) | rank;

/** The higher, the nearer the normals of two keys are. It is negative where they are over 20 degrees apart. */
export function likeness(key: number, other: number): number {
  const [x, y] = [other >> 20, (other << 12) >> 20];
  return x * (16 * (key >> 20) - 15 * x) + y * (16 * ((key << 12) >> 20) - 15 * y);
}

/** The words of all discs. Each disc's lie together, unless `stride` and `offsetOf` spread them. */
export class SpringTable<Memory extends ArrayBufferLike = ArrayBufferLike> {
  constructor(
    readonly words: Int32Array<Memory>,
    private readonly stride = SPRING_WORDS,
    private readonly offsetOf = (word: number) => word,
  ) {}

  get(place: number, word: number): number {
    return this.words[this.stride * place + this.offsetOf(word)];
  }

  set(place: number, word: number, value: number): void {
    this.words[this.stride * place + this.offsetOf(word)] = value;
  }

  clear(place: number): void {
    this.set(place, MARKS, 0);
  }

  copy(place: number, source: SpringTable, from: number): void {
    for (let word = 0; word < STRETCHES + 3 * ENTRIES; word++) this.set(place, word, source.get(from, word));
  }

  /** The entry that the last step had for the disc of this priority. */
  findPair(place: number, priority: number): number {
    for (let bits = heldPairs(this.get(place, MARKS)); bits; bits &= bits - 1)
      if (this.get(place, PARTNERS + lowestBit(bits)) === (priority | 0)) return lowestBit(bits);
    return NO_ENTRY;
  }

  /** Of the last step's surfaces that no contact has claimed yet, the entry that is most like this key. */
  findSurface(place: number, key: number): number {
    const marks = this.get(place, MARKS);
    let [found, best] = [NO_ENTRY, 0];
    for (let bits = (marks >> SURFACES) & ~(marks >> RENEWED) & ALL; bits; bits &= bits - 1) {
      const other = this.get(place, PARTNERS + lowestBit(bits));
      const alike = likeness(key, other);
      const score = 256 * (alike >> 2) + 256 - (other & 255);
      if (alike >= 0 && score > best) [found, best] = [lowestBit(bits), score];
    }
    return found;
  }

  /** Ends a disc's step, and tells whether its entries were too few. Then it forgets all, whichever came first. */
  renew(place: number): boolean {
    const marks = this.get(place, MARKS);
    this.set(place, MARKS, marks & FULL ? 0 : marks >> RENEWED);
    return (marks & FULL) !== 0;
  }

  /** How many pairs of the last step this disc keeps. */
  pairsHeld(place: number): number {
    let count = 0;
    for (let bits = heldPairs(this.get(place, MARKS)); bits; bits &= bits - 1) count++;
    return count;
  }
}

/** The forces of a contact's springs: against slip, against rolling, and along the normal. */
export type Stretches = Record<'shear' | 'roll' | 'press', number>;

/** The springs of one contact. */
export class Spring implements Stretches {
  isNew = false;
  shear = 0;
  roll = 0;
  press = 0;
  private place = 0;
  private entry = NO_ENTRY;

  /** Takes those in an entry that was `found` at this place, or else new ones in a free entry. */
  take(table: SpringTable, place: number, found: number, partner: number, isSurface: boolean): this {
    const marks = table.get(place, MARKS);
    this.isNew = found === NO_ENTRY;
    const entry = this.isNew ? lowestBit(ALL & ~(marks | (marks >> RENEWED))) : found;
    const mark = isSurface ? 1 | (1 << SURFACES) : 1;
    table.set(place, MARKS, marks | (entry === NO_ENTRY ? FULL : mark << (RENEWED + entry)));
    if (entry !== NO_ENTRY) table.set(place, PARTNERS + entry, partner);
    this.place = place;
    this.entry = entry;
    this.shear = this.isNew ? 0 : table.get(place, STRETCHES + 3 * entry);
    this.roll = this.isNew ? 0 : table.get(place, STRETCHES + 3 * entry + 1);
    this.press = this.isNew ? 0 : table.get(place, STRETCHES + 3 * entry + 2);
    return this;
  }

  ofPair(table: SpringTable, place: number, priority: number): this {
    return this.take(table, place, table.findPair(place, priority), priority, false);
  }

  keep(table: SpringTable): void {
    if (this.entry === NO_ENTRY) return;
    table.set(this.place, STRETCHES + 3 * this.entry, this.shear);
    table.set(this.place, STRETCHES + 3 * this.entry + 1, this.roll);
    table.set(this.place, STRETCHES + 3 * this.entry + 2, this.press);
  }
}

/**
 * The springs of a run as rows of these words, sorted. Unlike the entries, that is the same on all back ends. The last
 * three are forces, in units of speed.
 */
export const ROW = { id: 0, isSurface: 1, partner: 2, shear: 3, roll: 4, press: 5 } as const;
export const ROW_WORDS = 6;

/** `places` are those of the discs with these ids, which rise. */
export function springRows(table: SpringTable, places: Uint32Array, ids: Uint32Array): Int32Array {
  const rows: number[] = [];
  places.forEach((place, rank) => {
    const marks = table.get(place, MARKS);
    const own: number[][] = [];
    for (let bits = marks & ALL; bits; bits &= bits - 1) {
      const entry = lowestBit(bits);
      own.push([
        ids[rank],
        (marks >> (SURFACES + entry)) & 1,
        table.get(place, PARTNERS + entry),
        ...[0, 1, 2].map((word) => table.get(place, STRETCHES + 3 * entry + word)),
      ]);
    }
    for (const row of own.sort((a, b) => a[1] - b[1] || a[2] - b[2])) rows.push(...row);
  });
  return Int32Array.from(rows);
}

/** The table for a load with these ids. Undefined if the rows cannot be those of its discs. */
export function springTable(
  rows: Int32Array,
  ids: Uint32Array,
  capacity = ids.length,
): SpringTable<ArrayBuffer> | undefined {
  const [table, spring] = [new SpringTable(new Int32Array(SPRING_WORDS * capacity)), new Spring()];
  for (let at = 0; at < rows.length; at += ROW_WORDS) {
    const [id, isSurface, partner, shear, roll, press] = rows.subarray(at, at + ROW_WORDS);
    const place = placeOfId(ids, id >>> 0);
    if (place < 0 || press < 0 || (!isSurface && table.findPair(place, partner) !== NO_ENTRY))
      return undefined;
    const marks = table.get(place, MARKS);
    table.set(place, MARKS, marks | (marks << RENEWED));
    spring.take(table, place, NO_ENTRY, partner, isSurface !== 0);
    [spring.shear, spring.roll, spring.press] = [shear, roll, press];
    spring.keep(table);
    if (table.renew(place)) return undefined;
  }
  return table;
}
