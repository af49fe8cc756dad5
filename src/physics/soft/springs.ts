// What soft contacts remember from step to step; shaders/contacts/soft/springs.wgsl and kernels/soft/springs.ts are the twins.
// The smaller disc of a pair keeps the springs. It can touch at most six of its own size or more, so a few fixed
// entries for each disc do, and no hash table is needed.
import { placeOfId } from '../../core/discs.js';

/** For each disc: its pairs, walls and obstacles together. */
export const ENTRIES = 9;
/** A disc's words. Their place is its index, or in the kernels its slot. The GPU sums its kicks in the last three. */
export const SPRING_WORDS = 32;

/** Bit k says that entry k was in use in the last step, or is in this one. Bit 16 + k says that it is a surface's. */
const [HELD, RENEWED] = [0, 1];
/** A disc's priority or a surface's key for each entry, and then the two springs of each. */
const PARTNERS = 2;
export const STRETCHES = PARTNERS + ENTRIES;
const ALL = (1 << ENTRIES) - 1;
/** Among the renewed bits: a contact has found no entry. */
const FULL = 1 << 15;

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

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
    this.set(place, HELD, 0);
    this.set(place, RENEWED, 0);
  }

  copy(place: number, source: SpringTable, from: number): void {
    for (let word = 0; word < STRETCHES + 2 * ENTRIES; word++) this.set(place, word, source.get(from, word));
  }

  /** Ends a disc's step, and tells whether its entries were too few. Then it forgets all, whichever came first. */
  renew(place: number): boolean {
    const renewed = this.get(place, RENEWED);
    this.set(place, HELD, renewed & FULL ? 0 : renewed);
    this.set(place, RENEWED, 0);
    return (renewed & FULL) !== 0;
  }

  /** How many pairs of the last step this disc keeps. */
  pairsHeld(place: number): number {
    const held = this.get(place, HELD);
    let count = 0;
    for (let bits = (held ^ (held >> 16)) & ALL; bits; bits &= bits - 1) count++;
    return count;
  }
}

/** The springs of one contact. */
export class Spring {
  isNew = false;
  shear = 0;
  roll = 0;
  private place = 0;
  /** It is -1 if there is no room. */
  private entry = -1;

  /** Finds them among the entries of the disc at this place, or gives them a free one. */
  recall(table: SpringTable, place: number, partner: number, isSurface: boolean): this {
    const [held, renewed] = [table.get(place, HELD), table.get(place, RENEWED)];
    let entry = -1;
    for (let bits = (isSurface ? held >> 16 : held ^ (held >> 16)) & ALL; bits; bits &= bits - 1)
      if (table.get(place, PARTNERS + lowestBit(bits)) === (partner | 0)) entry = lowestBit(bits);
    this.isNew = entry < 0;
    if (this.isNew) entry = lowestBit(ALL & ~(held | renewed));
    table.set(place, RENEWED, renewed | (entry < 0 ? FULL : (isSurface ? 0x10001 : 1) << entry));
    if (entry >= 0) table.set(place, PARTNERS + entry, partner);
    this.place = place;
    this.entry = entry;
    this.shear = this.isNew ? 0 : table.get(place, STRETCHES + 2 * entry);
    this.roll = this.isNew ? 0 : table.get(place, STRETCHES + 2 * entry + 1);
    return this;
  }

  keep(table: SpringTable): void {
    if (this.entry < 0) return;
    table.set(this.place, STRETCHES + 2 * this.entry, this.shear);
    table.set(this.place, STRETCHES + 2 * this.entry + 1, this.roll);
  }
}

/** The springs of a run as rows of these words, sorted. Unlike the entries, that is the same on all back ends. */
export const ROW = { id: 0, isSurface: 1, partner: 2, shear: 3, roll: 4 } as const;
export const ROW_WORDS = 5;

/** `places` are those of the discs with these ids, which rise. */
export function springRows(table: SpringTable, places: Uint32Array, ids: Uint32Array): Int32Array {
  const rows: number[] = [];
  places.forEach((place, rank) => {
    const held = table.get(place, HELD);
    const own: number[][] = [];
    for (let bits = held & ALL; bits; bits &= bits - 1) {
      const entry = lowestBit(bits);
      own.push([
        ids[rank],
        (held >> (16 + entry)) & 1,
        table.get(place, PARTNERS + entry),
        table.get(place, STRETCHES + 2 * entry),
        table.get(place, STRETCHES + 2 * entry + 1),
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
    const place = placeOfId(ids, rows[at + ROW.id] >>> 0);
    if (place < 0) return undefined;
    table.set(place, RENEWED, table.get(place, HELD));
    spring.recall(table, place, rows[at + ROW.partner], rows[at + ROW.isSurface] !== 0);
    [spring.shear, spring.roll] = [rows[at + ROW.shear], rows[at + ROW.roll]];
    spring.keep(table);
    if (table.renew(place) || !spring.isNew) return undefined;
  }
  return table;
}
