// A chunk is a run of slots that one thread works on at a time. No result depends on where chunks end.
import { CHUNKS, CHUNK_BYTES, world } from './world';

@unmanaged
export class Chunk {
  // Its share of the sums in src/core/tally.ts. Those that could pass 64 bits have 128.
  // Those of the walls lie in the order of their sides.
  leftImpulse: v128;
  rightImpulse: v128;
  bottomImpulse: v128;
  topImpulse: v128;
  leftShear: v128;
  rightShear: v128;
  bottomShear: v128;
  topShear: v128;
  leftHeat: v128;
  rightHeat: v128;
  bottomHeat: v128;
  topHeat: v128;
  virial: v128;
  rangedVirial: v128;
  energy: v128;
  momentumX: v128;
  momentumY: v128;
  momentX: v128;
  momentY: v128;
  crossX: v128;
  crossY: v128;
  squaredRadii: v128;
  count: i64;
  spinEnergy: v128;
  mass: i64;
  pinnedDiscs: i64;
  pairsHeld: i64;
  forgotten: i64;
  checks: i64;
  contacts: i64;
  collisions: i64;
  wallCollisions: i64;
  crushed: i64;
  deepContacts: i64;
  fastMoves: i64;
  clampedMoves: i64;
  hashLow: i64;
  hashHigh: i64;
  fastest: i32;

  number: i32;
  /** An even share of the slots, in whole fours, for work on single discs. */
  evenFirst: i32;
  evenEnd: i32;
  /** A share in whole bins, for work on pairs. */
  first: i32;
  end: i32;
  firstBin: i32;
  endBin: i32;
  /** How many slots it has put in `world.listed`. */
  listed: i32;
  /** During a sort: how many discs its bins get, where they begin, and the last that came from another chunk. */
  held: i32;
  sortedFirst: i32;
  lastArrival: i32;
  /** Whether it waits for a thread. */
  isOpen: i32;
}

export function chunkAt(number: i32): Chunk {
  return changetype<Chunk>(CHUNKS + usize(number) * CHUNK_BYTES);
}

/** Shares out so many slots. The chunks keep their bins, and the last takes any new slots until the next sort. */
export function setCount(count: i32): void {
  const chunks = world.chunkCount;
  world.count = count;
  for (let number = 0, first = 0; number < chunks; number++) {
    const chunk = chunkAt(number);
    chunk.evenFirst = first;
    chunk.evenEnd = first = min(count, (i32((i64(number + 1) * count + chunks - 1) / chunks) + 3) & ~3);
    chunk.first = world.binCount ? min(chunk.first, count) : chunk.evenFirst;
    chunk.end = world.binCount && number + 1 < chunks ? min(chunk.end, count) : chunk.evenEnd;
  }
}

function addWide(sum: v128, low: u64, high: i64): v128 {
  const total = u64(i64x2.extract_lane(sum, 0)) + low;
  return i64x2(total, i64x2.extract_lane(sum, 1) + high + i64(total < low));
}

export function add(sum: v128, value: i64): v128 {
  return addWide(sum, value, value >> 63);
}

/** b < 2^31. */
export function addProduct(sum: v128, a: i64, b: i64): v128 {
  return addWide(sum, a * b, ((a >> 32) * b + i64((u64(u32(a)) * u64(b)) >> 32)) >> 32);
}

/** |a| < 2^53, |b| < 2^32. */
export function addSigned(sum: v128, a: i64, b: i64): v128 {
  return addProduct(sum, b < 0 ? -a : a, abs(b));
}

function sumOfProducts(a: v128, b: v128): i64 {
  const halves = i64x2.add(i64x2.extmul_low_i32x4_s(a, b), i64x2.extmul_high_i32x4_s(a, b));
  return i64x2.extract_lane(halves, 0) + i64x2.extract_lane(halves, 1);
}

/** Adds the products of four lanes. Masses and lengths are not negative, and have at most 25 bits. */
export function addProducts(sum: v128, speeds: v128, masses: v128, lengths: v128): v128 {
  const low = i64x2.extmul_low_i32x4_u(masses, lengths);
  const high = i64x2.extmul_high_i32x4_u(masses, lengths);
  const lower = v128.and(i32x4.mul(masses, lengths), i32x4.splat((1 << 25) - 1));
  const upper = sumOfProducts(speeds, i32x4.shuffle(i64x2.shr_u(low, 25), i64x2.shr_u(high, 25), 0, 2, 4, 6));
  return addWide(add(sum, sumOfProducts(speeds, lower)), upper << 25, upper >> 39);
}

export function addMotion(chunk: Chunk, mass: i64, vx: i64, vy: i64): void {
  chunk.count++;
  chunk.mass += mass;
  chunk.energy = addProduct(chunk.energy, vx * vx + vy * vy, mass);
  chunk.momentumX = add(chunk.momentumX, mass * vx);
  chunk.momentumY = add(chunk.momentumY, mass * vy);
}
