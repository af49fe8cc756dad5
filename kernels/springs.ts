// The twin of src/model/springs.ts. Here they lie by slot, so that a step reads them in order.
import { world } from './world';

const ALL = (1 << 9) - 1;
const FULL = 1 << 15;

/** The first of a disc's words. */
@unmanaged
export class Entries {
  held: i32;
  renewed: i32;
}

const PARTNERS: usize = 8;
const STRETCHES: usize = PARTNERS + 36;
/** The last words, which only the GPU uses, take a contact that has found no entry. */
const NO_ENTRY = 9;

@unmanaged
export class Spring {
  shear: i32;
  roll: i32;
}

export function entriesOf(slot: i32): Entries {
  return changetype<Entries>(world.springs + (usize(slot) << 7));
}

/** The entries that hold a pair, as bits. */
export function heldPairs(entries: Entries): i32 {
  return (entries.held ^ (entries.held >> 16)) & ALL;
}

/** The entries that name this partner, as bits. Those that are not held may name an old one. */
export function findPartner(entries: Entries, partner: u32): i32 {
  const at = changetype<usize>(entries);
  const wanted = i32x4.splat(partner);
  const first = i32x4.eq(v128.load(at, PARTNERS), wanted);
  const second = i32x4.eq(v128.load(at, PARTNERS + 16), wanted);
  const last = i32(load<u32>(at, PARTNERS + 32) === partner);
  return i16x8.bitmask(i16x8.narrow_i32x4_s(first, second)) | (last << 8);
}

function springAt(entries: Entries, entry: i32): Spring {
  return changetype<Spring>(changetype<usize>(entries) + STRETCHES + (usize(entry) << 3));
}

export function oldSpring(entries: Entries, bit: i32): Spring {
  entries.renewed |= bit;
  return springAt(entries, ctz(bit));
}

export function newSpring(entries: Entries, partner: u32): Spring {
  const entry = min(NO_ENTRY, ctz(ALL & ~(entries.held | entries.renewed)));
  entries.renewed |= entry === NO_ENTRY ? FULL : 1 << entry;
  if (entry !== NO_ENTRY) store<u32>(changetype<usize>(entries) + (usize(entry) << 2), partner, PARTNERS);
  store<u64>(changetype<usize>(springAt(entries, entry)), 0);
  return springAt(entries, entry);
}

/** Copies a disc's springs for a sort. Most fit their first cache line. */
export function moveSprings(from: i32, to: i32): void {
  const source = changetype<usize>(entriesOf(from));
  const target = world.spareSprings + (usize(to) << 7);
  copyLine(source, target);
  if (entriesOf(from).held & ALL & ~3) copyLine(source + 64, target + 64);
}

function copyLine(source: usize, target: usize): void {
  v128.store(target, v128.load(source));
  v128.store(target, v128.load(source, 16), 16);
  v128.store(target, v128.load(source, 32), 32);
  v128.store(target, v128.load(source, 48), 48);
}

export function renewSprings(entries: Entries): bool {
  const renewed = entries.renewed;
  entries.held = renewed & FULL ? 0 : renewed;
  entries.renewed = 0;
  return (renewed & FULL) !== 0;
}
