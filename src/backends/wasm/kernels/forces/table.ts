// The twin of src/physics/forces/table.ts, for one pair and for four at once.
import { Interaction } from '../hard/response';
import { wordAt } from '../memory';
import { forces } from '../world';

export function partOf(a: i32, part: i32): i32 {
  return i32((i64(a) * part + 0x4000) >> 15);
}

export function sizeOf(own: Interaction, difference: i32): i32 {
  return (min(abs(difference), own.cutoff) << own.zeros) >>> 10;
}

export function squareOf(x: i32, y: i32): i32 {
  return (
    (((x >> 7) * (x >> 7) + (y >> 7) * (y >> 7) + (((x >> 7) * (x & 127) + (y >> 7) * (y & 127)) >> 6)) >>
      7) |
    1
  );
}

/** A float holds a square exactly, and its bits less these are the square's place in a table. */
const FLOAT_ONE = 127 << 23;

export function valueAt(own: Interaction, square: i32): i32 {
  const place = reinterpret<i32>(f32(square)) - FLOAT_ONE;
  const at = own.table + (place >> 15);
  return (
    wordAt(forces.tables, at) +
    partOf(wordAt(forces.tables, at + 1) - wordAt(forces.tables, at), place & 0x7fff)
  );
}

/** Both halves of `a` have 16 bits, and the upper half of each `part` is 0, so one instruction multiplies each. */
export function partsOf(a: v128, part: v128): v128 {
  const low = i32x4.dot_i16x8_s(v128.and(a, i32x4.splat(0x7fff)), part);
  return i32x4.add(
    i32x4.dot_i16x8_s(i32x4.shr_s(a, 15), part),
    i32x4.shr_u(i32x4.add(low, i32x4.splat(0x4000)), 15),
  );
}

/** `entries` is the address of one table. */
export function valuesAt(entries: usize, squares: v128): v128 {
  const places = i32x4.sub(f32x4.convert_i32x4_s(squares), i32x4.splat(FLOAT_ONE));
  const offsets = i32x4.shl(i32x4.shr_u(places, 15), 2);
  const first = v128.load64_lane(
    entries + i32x4.extract_lane(offsets, 1),
    v128.load64_zero(entries + i32x4.extract_lane(offsets, 0)),
    1,
  );
  const second = v128.load64_lane(
    entries + i32x4.extract_lane(offsets, 3),
    v128.load64_zero(entries + i32x4.extract_lane(offsets, 2)),
    1,
  );
  const below = i32x4.shuffle(first, second, 0, 2, 4, 6);
  const rise = i32x4.sub(i32x4.shuffle(first, second, 1, 3, 5, 7), below);
  return i32x4.add(below, partsOf(rise, v128.and(places, i32x4.splat(0x7fff))));
}
