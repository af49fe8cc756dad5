// What soft contacts remember from step to step; shaders/lib/springs.wgsl and kernels/springs.ts are the twins.
// The smaller disc of a pair keeps the springs. It can touch at most six of its own size or more, so a few fixed
// entries for each disc do, and no hash table is needed.
import { placeOfId } from './discs.js';

/** For each disc: its pairs, walls and obstacles together. */
export const ENTRIES = 9;
/** A disc's words. Their place is its index, or in the kernels its slot. The GPU sums its kicks in the last three. */
export const SPRING_WORDS = 32;

/** Bit k says that entry k was in use in the last step, or is in this one. Bit 16 + k says that it is a surface's. */
const [HELD, RENEWED] = [0, 1];
/** A disc's priority or a surface's key for each entry, and then the two springs of each. */
const PARTNERS = 2;
const STRETCHES = PARTNERS + ENTRIES;
const ALL = (1 << ENTRIES) - 1;
/** Among the renewed bits: a contact has found no entry. */
const FULL = 1 << 15;

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** The springs of one contact. */
export class Spring {
  isNew = false;
  shear = 0;
  roll = 0;
  /** Where they are kept, or -1 if there is no room. */
  private at = -1;

  /** Finds them among the entries of the disc at this place, or gives them a free one. */
  recall(words: Int32Array, place: number, partner: number, isSurface: boolean): this {
    const first = SPRING_WORDS * place;
    const held = words[first + HELD];
    let entry = -1;
    for (let bits = (isSurface ? held >> 16 : held ^ (held >> 16)) & ALL; bits; bits &= bits - 1)
      if (words[first + PARTNERS + lowestBit(bits)] === (partner | 0)) entry = lowestBit(bits);
    this.isNew = entry < 0;
    if (this.isNew) entry = lowestBit(ALL & ~(held | words[first + RENEWED]));
    words[first + RENEWED] |= entry < 0 ? FULL : (isSurface ? 0x10001 : 1) << entry;
    if (entry >= 0) words[first + PARTNERS + entry] = partner;
    this.at = entry < 0 ? -1 : first + STRETCHES + 2 * entry;
    this.shear = this.isNew ? 0 : words[this.at];
    this.roll = this.isNew ? 0 : words[this.at + 1];
    return this;
  }

  keep(words: Int32Array): void {
    if (this.at < 0) return;
    words[this.at] = this.shear;
    words[this.at + 1] = this.roll;
  }
}

/** Ends a disc's step, and tells whether its entries were too few. Then it forgets all, whichever came first. */
export function renewSprings(words: Int32Array, place: number): boolean {
  const first = SPRING_WORDS * place;
  const isFull = (words[first + RENEWED] & FULL) !== 0;
  words[first + HELD] = isFull ? 0 : words[first + RENEWED];
  words[first + RENEWED] = 0;
  return isFull;
}

/** How many pairs of the last step this disc keeps. */
export function pairsHeld(words: Int32Array, place: number): number {
  const held = words[SPRING_WORDS * place + HELD];
  let count = 0;
  for (let bits = (held ^ (held >> 16)) & ALL; bits; bits &= bits - 1) count++;
  return count;
}

/** The springs of a run as rows of these words, sorted. Unlike the entries, that is the same on all back ends. */
export const ROW = { id: 0, isSurface: 1, partner: 2, shear: 3, roll: 4 } as const;
export const ROW_WORDS = 5;

/** `places` are those of the discs with these ids, which rise. */
export function springRows(words: Int32Array, places: Uint32Array, ids: Uint32Array): Int32Array {
  const rows: number[] = [];
  places.forEach((place, rank) => {
    const first = SPRING_WORDS * place;
    const held = words[first + HELD];
    const own: number[][] = [];
    for (let bits = held & ALL; bits; bits &= bits - 1) {
      const [entry, at] = [lowestBit(bits), first + STRETCHES + 2 * lowestBit(bits)];
      own.push([
        ids[rank],
        (held >> (16 + entry)) & 1,
        words[first + PARTNERS + entry],
        words[at],
        words[at + 1],
      ]);
    }
    for (const row of own.sort((a, b) => a[1] - b[1] || a[2] - b[2])) rows.push(...row);
  });
  return Int32Array.from(rows);
}

/** The words for a load with these ids. Undefined if the rows cannot be those of its discs. */
export function springWords(
  rows: Int32Array,
  ids: Uint32Array,
  capacity = ids.length,
): Int32Array<ArrayBuffer> | undefined {
  const [words, spring] = [new Int32Array(SPRING_WORDS * capacity), new Spring()];
  for (let at = 0; at < rows.length; at += ROW_WORDS) {
    const place = placeOfId(ids, rows[at + ROW.id] >>> 0);
    if (place < 0) return undefined;
    const held = words[SPRING_WORDS * place + HELD];
    words[SPRING_WORDS * place + RENEWED] = held;
    spring.recall(words, place, rows[at + ROW.partner], rows[at + ROW.isSurface] !== 0);
    [spring.shear, spring.roll] = [rows[at + ROW.shear], rows[at + ROW.roll]];
    spring.keep(words);
    if (renewSprings(words, place) || !spring.isNew) return undefined;
  }
  return words;
}
