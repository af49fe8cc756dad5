// The twin of `survey` in src/backends/host/reductions.ts, and of src/core/hash.ts.
import { magnitude } from './arithmetic';
import { Chunk, add, addMotion, addProduct } from './chunk';
import { wordAt } from './memory';
import { GOLDEN, mixFour } from './random';
import { entriesOf, heldPairs } from './soft/springs';
import { isPinned, motionOf, traitsOf, turningOf, world } from './world';

@unmanaged
export class HashedColumn {
  /** A word for each index, of a column that steps never look at. Otherwise 0. */
  byIndex: usize;
  /** Of any other column: from a disc's motion to its value, in bytes. */
  offset: usize;
}

function valueOf(column: HashedColumn, slot: i32): i32 {
  if (column.byIndex) return wordAt(column.byIndex, traitsOf(slot).index);
  return load<i32>(changetype<usize>(motionOf(slot)) + column.offset);
}

function sumOf(lanes: v128): i64 {
  const halves = i64x2.add(i64x2.extend_low_i32x4_u(lanes), i64x2.extend_high_i32x4_u(lanes));
  return i64x2.extract_lane(halves, 0) + i64x2.extract_lane(halves, 1);
}

/** Adds to the chunk's sums, which the host has set aside. */
export function surveyChunk(chunk: Chunk): void {
  const end = chunk.evenEnd;
  for (let slot = chunk.evenFirst; slot < end; slot += 4) {
    let low = i32x4.splat(GOLDEN);
    let high = i32x4.splat(2 * GOLDEN);
    for (let k = 0; k < world.hashedCount; k++) {
      const column = changetype<HashedColumn>(world.hashed + k * offsetof<HashedColumn>());
      const words = i32x4(
        valueOf(column, slot),
        valueOf(column, slot + 1),
        valueOf(column, slot + 2),
        valueOf(column, slot + 3),
      );
      low = mixFour(v128.xor(low, words));
      high = mixFour(v128.xor(high, words));
    }
    const present = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(end - slot));
    chunk.hashLow += sumOf(v128.and(low, present));
    chunk.hashHigh += sumOf(v128.and(high, present));
  }
  for (let slot = chunk.evenFirst; slot < end; slot++) {
    const disc = motionOf(slot);
    addMotion(chunk, traitsOf(slot).mass, disc.vx, disc.vy);
    chunk.squaredRadii = add(chunk.squaredRadii, i64(traitsOf(slot).radius) * traitsOf(slot).radius);
    const mass = i64(traitsOf(slot).mass);
    chunk.momentX = add(chunk.momentX, mass * disc.vx * (disc.x >> 15));
    chunk.momentY = add(chunk.momentY, mass * disc.vy * (disc.y >> 15));
    chunk.crossX = add(chunk.crossX, mass * disc.vx * (disc.y >> 15));
    chunk.crossY = add(chunk.crossY, mass * disc.vy * (disc.x >> 15));
    chunk.fastest = max(chunk.fastest, magnitude(disc.vx, disc.vy));
    const spin = world.hasSpin ? i64(turningOf(slot).spin) : 0;
    if (spin) chunk.spinEnergy = addProduct(chunk.spinEnergy, spin * spin, traitsOf(slot).mass);
    chunk.pinnedDiscs += i64(isPinned(slot));
    if (world.springs) chunk.pairsHeld += popcnt(heldPairs(entriesOf(slot)));
  }
}
