// The twin of src/physics/soft/springs.ts. Here a slot's words lie in nine records, with an array for each, because most
// discs need only a few of them, and arrays that are read in order are fetched ahead of time.
import { world } from '../world';

const ENTRIES = 7;
const ALL = (1 << ENTRIES) - 1;
const SURFACES = 8;
const RENEWED = 16;
const FULL = 1 << (RENEWED + ENTRIES);

/** The first record, which ends with three partners. The next has the other four, and the rest one entry's springs each. */
@unmanaged
export class Entries {
  marks: i32;
}

const FIRST_SPRINGS = 2;

export function entriesOf(slot: i32): Entries {
  return changetype<Entries>(world.springs + (usize(slot) << 4));
}

function recordOf(entries: Entries, record: i32): usize {
  return changetype<usize>(entries) + record * world.pitch;
}

/** The entries that hold a pair, as bits. */
export function heldPairs(entries: Entries): i32 {
  return (entries.marks ^ (entries.marks >> SURFACES)) & ALL;
}

/** The bit of the entry for this partner, or 0. */
export function findPair(entries: Entries, partner: u32): i32 {
  const wanted = i32x4.splat(partner);
  const first = i32x4.eq(v128.load(recordOf(entries, 0)), wanted);
  const second = i32x4.eq(v128.load(recordOf(entries, 1)), wanted);
  return (i16x8.bitmask(i16x8.narrow_i32x4_s(first, second)) >> 1) & heldPairs(entries);
}

/** The address of their record: the shear, the roll and the press. */
export function oldSprings(entries: Entries, bit: i32): usize {
  entries.marks |= bit << RENEWED;
  return recordOf(entries, FIRST_SPRINGS + ctz(bit));
}

/** Their words are left as they were. Those that find no entry get the `spare` record. */
export function newSprings(entries: Entries, partner: u32, spare: usize): usize {
  const entry = ctz(~(entries.marks | (entries.marks >> RENEWED)) | (1 << ENTRIES));
  // With no entry, that is FULL.
  entries.marks |= 1 << (RENEWED + entry);
  if (entry === ENTRIES) return spare;
  const word = 1 + entry;
  store<u32>(recordOf(entries, word >> 2) + ((word & 3) << 2), partner);
  return recordOf(entries, FIRST_SPRINGS + entry);
}

/** Copies a disc's springs for a sort. */
export function moveSprings(from: i32, to: i32): void {
  const source = entriesOf(from);
  const target = changetype<Entries>(world.spareSprings + (usize(to) << 4));
  v128.store(recordOf(target, 0), v128.load(recordOf(source, 0)));
  const held = source.marks & ALL;
  if (held >> 3) v128.store(recordOf(target, 1), v128.load(recordOf(source, 1)));
  for (let bits = held; bits; bits &= bits - 1) {
    const record = FIRST_SPRINGS + ctz(bits);
    v128.store(recordOf(target, record), v128.load(recordOf(source, record)));
  }
}

export function renewSprings(entries: Entries): bool {
  const marks = entries.marks;
  entries.marks = marks & FULL ? 0 : marks >> RENEWED;
  return (marks & FULL) !== 0;
}
