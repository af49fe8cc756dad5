// Looks up the force between two discs; shaders/forces/table.wgsl and kernels/forces/table.ts are the twins.
// A table holds force over distance by the square of the distance, so no root is taken, and every product has 32 bits.
// Its entries are spaced as floats are, which keeps a steep core as fine as a long tail.
import type { Table } from '../parameters.js';

/** For squares from 1 to 2^23, with 256 entries to each doubling. */
export const TABLE_ENTRIES = 23 * 256 + 1;
/** Of an entry, so that the difference of two fits. */
export const LARGEST_ENTRY = 2 ** 29 - 1;

/** a * part / 2^15, rounded. 0 <= part < 2^15. */
export const partOf = (a: number, part: number): number =>
  (a >> 15) * part + (((a & 0x7fff) * part + 0x4000) >> 15);

/** The size of a difference, shifted so that the cutoff has 22 bits. */
export const sizeOf = ({ cutoff, zeros }: Pick<Table, 'cutoff' | 'zeros'>, difference: number): number =>
  (Math.min(Math.abs(difference), cutoff) << zeros) >>> 10;

/** (x^2 + y^2) / 2^21 of two such sizes, and at least 1. */
export const squareOf = (x: number, y: number): number =>
  (((x >> 7) * (x >> 7) + (y >> 7) * (y >> 7) + (((x >> 7) * (x & 127) + (y >> 7) * (y & 127)) >> 6)) >> 7) |
  1;

/** The square at which an entry stands. */
export const squareAt = (entry: number): number => ((256 + (entry & 255)) * (1 << (entry >> 8))) / 256;

/** The entry below a square, times 2^15, plus the way to the next. */
export function placeOf(square: number): number {
  const zeros = Math.clz32(square);
  return ((31 - zeros) << 23) | (((square << zeros) >>> 8) & 0x7fffff);
}

/** The force on the second of two discs. */
export class TableForce {
  x = 0;
  y = 0;
  /** Its product with the distance, over `unitOf` the table. */
  virial = 0;

  /** Whether they are within the cutoff. The second lies at (dx, dy). */
  between(entries: Int32Array, table: Table, dx: number, dy: number): boolean {
    const sizeX = sizeOf(table, dx);
    const sizeY = sizeOf(table, dy);
    const square = squareOf(sizeX, sizeY);
    if (square >= table.limit) return false;
    const place = placeOf(square);
    const at = table.table + (place >> 15);
    const value = entries[at] + partOf(entries[at + 1] - entries[at], place & 0x7fff);
    this.x = Math.sign(dx) * partOf(value, sizeX >> 7);
    this.y = Math.sign(dy) * partOf(value, sizeY >> 7);
    this.virial = partOf(value, square >> 8);
    return true;
  }
}

/** The distance at which a table's entry is the force itself. */
export const unitOf = ({ zeros }: Pick<Table, 'zeros'>): number => 1 << (32 - zeros);
