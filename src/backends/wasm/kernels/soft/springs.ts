// The twin of src/physics/soft/springs.ts. Here a slot's words lie in eight records, with an array for each, because most
// discs need only three of them, and arrays that are read in order are fetched ahead of time.
import { world } from '../world';

const ALL = (1 << 9) - 1;
const FULL = 1 << 15;

/** The first record, which ends with two partners. The next two have the other partners, and the rest two springs each. */
@unmanaged
export class Entries {
  held: i32;
  renewed: i32;
}

const FIRST_SPRINGS = 3;
/** There is room for one more, which takes the contacts that have found no entry. */
const NO_ENTRY = 9;

@unmanaged
export class Spring {
  shear: i32;
  roll: i32;
}

export function entriesOf(slot: i32): Entries {
  return changetype<Entries>(world.springs + (usize(slot) << 4));
}

function recordOf(entries: Entries, record: i32): usize {
  return changetype<usize>(entries) + record * world.pitch;
}

/** The entries that hold a pair, as bits. */
export function heldPairs(entries: Entries): i32 {
  return (entries.held ^ (entries.held >> 16)) & ALL;
}

/** The bit of the entry for this partner, or 0. */
export function findPair(entries: Entries, partner: u32): i32 {
  const wanted = i32x4.splat(partner);
  const held = heldPairs(entries);
  const first = i32x4.eq(v128.load(recordOf(entries, 0)), wanted);
  const second = i32x4.eq(v128.load(recordOf(entries, 1)), wanted);
  let named = i16x8.bitmask(i16x8.narrow_i32x4_s(first, second)) >> 2;
  if (held >> 6) named |= i32x4.bitmask(i32x4.eq(v128.load(recordOf(entries, 2)), wanted)) << 6;
  return named & held;
}

function springAt(entries: Entries, entry: i32): Spring {
  return changetype<Spring>(recordOf(entries, FIRST_SPRINGS + (entry >> 1)) + ((entry & 1) << 3));
}

export function oldSpring(entries: Entries, bit: i32): Spring {
  entries.renewed |= bit;
  return springAt(entries, ctz(bit));
}

/** Its words are left as they were. */
export function newSpring(entries: Entries, partner: u32): Spring {
  const entry = min(NO_ENTRY, ctz(ALL & ~(entries.held | entries.renewed)));
  entries.renewed |= entry === NO_ENTRY ? FULL : 1 << entry;
  const word = 2 + entry;
  store<u32>(recordOf(entries, word >> 2) + ((word & 3) << 2), partner);
  return springAt(entries, entry);
}

/** Copies a disc's springs for a sort. Most hold only their first two entries. */
export function moveSprings(from: i32, to: i32): void {
  const source = entriesOf(from);
  const target = changetype<Entries>(world.spareSprings + (usize(to) << 4));
  v128.store(recordOf(target, 0), v128.load(recordOf(source, 0)));
  v128.store(recordOf(target, FIRST_SPRINGS), v128.load(recordOf(source, FIRST_SPRINGS)));
  if (!(source.held & ALL & ~3)) return;
  for (let record = 1; record < 8; record++)
    v128.store(recordOf(target, record), v128.load(recordOf(source, record)));
}

export function renewSprings(entries: Entries): bool {
  const renewed = entries.renewed;
  entries.held = renewed & FULL ? 0 : renewed;
  entries.renewed = 0;
  return (renewed & FULL) !== 0;
}
