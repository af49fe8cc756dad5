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

function partnerAt(entries: Entries, entry: i32): usize {
  return recordOf(entries, (1 + entry) >> 2) + (((1 + entry) & 3) << 2);
}

/** ENTRIES if there is none. */
function freeEntry(entries: Entries): i32 {
  return ctz(~(entries.marks | (entries.marks >> RENEWED)) | (1 << ENTRIES));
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
  const entry = freeEntry(entries);
  // With no entry, that is FULL.
  entries.marks |= 1 << (RENEWED + entry);
  if (entry === ENTRIES) return spare;
  store<u32>(partnerAt(entries, entry), partner);
  return recordOf(entries, FIRST_SPRINGS + entry);
}

export function surfaceKey(nx: i32, ny: i32, rank: i32): i32 {
  return ((nx >> 12) << 20) | (((ny >> 12) & 0xfff) << 8) | rank;
}

/** The entry, or -1. */
export function findSurface(entries: Entries, key: i32): i32 {
  let found = -1;
  for (
    let best: i64 = 0, bits = (entries.marks >> SURFACES) & ~(entries.marks >> RENEWED) & ALL;
    bits;
    bits &= bits - 1
  ) {
    const other = load<i32>(partnerAt(entries, ctz(bits)));
    const x = other >> 20,
      y = (other << 12) >> 20;
    const alike = x * (16 * (key >> 20) - 15 * x) + y * (16 * ((key << 12) >> 20) - 15 * y);
    const score = 256 * i64(alike >> 2) + 256 - (other & 255);
    if (alike < 0 || score <= best) continue;
    found = ctz(bits);
    best = score;
  }
  return found;
}

/** Those of an entry that was `found`, or else new ones. */
export function surfaceSprings(entries: Entries, found: i32, key: i32, spare: usize): usize {
  const entry = found < 0 ? freeEntry(entries) : found;
  entries.marks |= 1 << (RENEWED + entry);
  if (entry === ENTRIES) return spare;
  entries.marks |= 1 << (RENEWED + SURFACES + entry);
  store<i32>(partnerAt(entries, entry), key);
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
