// The arithmetic of src/core/arithmetic.ts on four numbers at once. Roots and quotients take doubles, two at a time.
import { ONE, ROUNDER } from './arithmetic';
import { highHalves, lowHalves, zipHigh, zipLow } from './memory';
import { Axis } from './world';

const EXPONENT: i64 = 0x7ff0000000000000;

function lower(whole: v128): v128 {
  return f64x2.convert_low_i32x4_s(whole);
}

function upper(whole: v128): v128 {
  return lower(i64x2.shuffle(whole, whole, 1, 1));
}

/** Four whole numbers, from doubles that are not negative. They are rounded to the nearest. */
function joined(low: v128, high: v128): v128 {
  const rounder = f64x2.splat(ROUNDER);
  return i32x4.shuffle(f64x2.add(low, rounder), f64x2.add(high, rounder), 0, 2, 4, 6);
}

function signed(size: v128, like: v128): v128 {
  const sign = i32x4.shr_s(like, 31);
  return i32x4.sub(v128.xor(size, sign), sign);
}

function scaleSizes(a: v128, fraction: v128, bias: v128): v128 {
  const low = i64x2.shr_u(i64x2.add(i64x2.extmul_low_i32x4_u(a, fraction), bias), 22);
  const high = i64x2.shr_u(i64x2.add(i64x2.extmul_high_i32x4_u(a, fraction), bias), 22);
  return i32x4.shuffle(low, high, 0, 2, 4, 6);
}

export function scale(a: v128, fraction: v128): v128 {
  return signed(scaleSizes(i32x4.abs(a), i32x4.abs(fraction), i64x2.splat(ONE >> 1)), v128.xor(a, fraction));
}

/** `fraction` is not negative, and `bias` has two lanes. */
export function scaleWithBias(a: v128, fraction: v128, bias: v128): v128 {
  return signed(scaleSizes(i32x4.abs(a), fraction, bias), a);
}

/** For a component of a unit vector, which has either sign. */
export function scaleAlong(a: v128, unit: v128, bias: v128): v128 {
  return signed(scaleSizes(i32x4.abs(a), i32x4.abs(unit), bias), v128.xor(a, unit));
}

export function dot(x: v128, y: v128, unitX: v128, unitY: v128): v128 {
  return i32x4.add(scale(x, unitX), scale(y, unitY));
}

function quotient(product: v128, by: v128): v128 {
  return f64x2.floor(f64x2.div(f64x2.add(product, f64x2.floor(f64x2.mul(by, f64x2.splat(0.5)))), by));
}

/** muldiv(a, part, part + rest), where a is not negative. */
export function shareOf(a: v128, part: v128, rest: v128): v128 {
  if (i32x4.all_true(i32x4.eq(part, rest))) return i32x4.shr_u(i32x4.add(a, i32x4.splat(1)), 1);
  const whole = i32x4.add(part, rest);
  return joined(
    quotient(f64x2.mul(lower(a), lower(part)), lower(whole)),
    quotient(f64x2.mul(upper(a), upper(part)), upper(whole)),
  );
}

function ditheredHalf(size: v128, part: v128, whole: v128, bias: v128): v128 {
  return f64x2.floor(f64x2.div(f64x2.add(f64x2.mul(size, part), bias), whole));
}

/** `a` is even, so equal parts need no division. */
export function ditheredShare(a: v128, part: v128, rest: v128, dither: i32): v128 {
  if (i32x4.all_true(i32x4.eq(part, rest))) return i32x4.shr_s(a, 1);
  const size = i32x4.abs(a);
  const whole = i32x4.add(part, rest);
  const bias = scaleSizes(whole, i32x4.splat(dither), i64x2.splat(0));
  const low = ditheredHalf(lower(size), lower(part), lower(whole), lower(bias));
  return signed(joined(low, ditheredHalf(upper(size), upper(part), upper(whole), upper(bias))), a);
}

export function geometricMean(a: v128, b: v128): v128 {
  return joined(f64x2.sqrt(f64x2.mul(lower(a), lower(b))), f64x2.sqrt(f64x2.mul(upper(a), upper(b))));
}

/** The power of two that gives the larger of two sizes 24 bits. */
function stretch(x: v128, y: v128): v128 {
  const exponent = v128.and(f64x2.pmax(f64x2.pmax(x, y), f64x2.splat(1)), i64x2.splat(EXPONENT));
  return i64x2.sub(i64x2.splat(i64(2 * 1023 + 23) << 52), exponent);
}

// A function has one result, so `direction` leaves the unit vectors here. Each thread has its own.
export let unitX = i32x4.splat(0);
export let unitY = i32x4.splat(0);

/** For two vectors of sizes, as doubles. */
function halfDirection(x: v128, y: v128): v128 {
  const factor = stretch(x, y);
  const across = f64x2.floor(f64x2.mul(x, factor));
  const up = f64x2.floor(f64x2.mul(y, factor));
  const norm = f64x2.nearest(f64x2.sqrt(f64x2.add(f64x2.mul(across, across), f64x2.mul(up, up))));
  unitX = quotient(f64x2.mul(across, f64x2.splat(ONE)), norm);
  unitY = quotient(f64x2.mul(up, f64x2.splat(ONE)), norm);
  return f64x2.floor(f64x2.mul(norm, i64x2.sub(i64x2.splat(i64(2 * 1023) << 52), factor)));
}

/** Returns the lengths. A lane whose vector is zero gets no meaningful unit vector. */
export function direction(x: v128, y: v128): v128 {
  const across = i32x4.abs(x);
  const up = i32x4.abs(y);
  const low = halfDirection(lower(across), lower(up));
  const lowX = unitX,
    lowY = unitY;
  const high = halfDirection(upper(across), upper(up));
  unitX = signed(joined(lowX, unitX), x);
  unitY = signed(joined(lowY, unitY), y);
  return joined(low, high);
}

export function shorter(x: v128, y: v128, reach: v128): v128 {
  const low = i64x2.add(i64x2.extmul_low_i32x4_s(x, x), i64x2.extmul_low_i32x4_s(y, y));
  const high = i64x2.add(i64x2.extmul_high_i32x4_s(x, x), i64x2.extmul_high_i32x4_s(y, y));
  const lowExcess = i64x2.sub(low, i64x2.extmul_low_i32x4_s(reach, reach));
  return i32x4.shr_s(
    i32x4.shuffle(lowExcess, i64x2.sub(high, i64x2.extmul_high_i32x4_s(reach, reach)), 1, 3, 5, 7),
    31,
  );
}

/** All ones in the lanes whose bits are set. */
export function laneMask(bits: i32): v128 {
  return i32x4.ne(v128.and(i32x4.splat(bits), i32x4(1, 2, 4, 8)), i32x4.splat(0));
}

export function clamp(value: v128, low: i32, high: i32): v128 {
  return i32x4.max_s(i32x4.splat(low), i32x4.min_s(value, i32x4.splat(high)));
}

/** One word of four records, which lie 16 bytes apart. */
export function column(records: usize, slots: v128, word: i32): v128 {
  const a = v128.load(records + (i32x4.extract_lane(slots, 0) << 4));
  const b = v128.load(records + (i32x4.extract_lane(slots, 1) << 4));
  const c = v128.load(records + (i32x4.extract_lane(slots, 2) << 4));
  const d = v128.load(records + (i32x4.extract_lane(slots, 3) << 4));
  const first = word < 2 ? zipLow(a, b) : zipHigh(a, b);
  const second = word < 2 ? zipLow(c, d) : zipHigh(c, d);
  return word & 1 ? highHalves(first, second) : lowHalves(first, second);
}

// `gather` leaves the other three words here.
export let second = i32x4.splat(0);
export let third = i32x4.splat(0);
export let fourth = i32x4.splat(0);

function transpose(a: v128, b: v128, c: v128, d: v128): v128 {
  second = highHalves(zipLow(a, b), zipLow(c, d));
  third = lowHalves(zipHigh(a, b), zipHigh(c, d));
  fourth = highHalves(zipHigh(a, b), zipHigh(c, d));
  return lowHalves(zipLow(a, b), zipLow(c, d));
}

/** All words of four such records, which is quicker than a `column` for each. Returns the first. */
export function gather(records: usize, slots: v128): v128 {
  return transpose(
    v128.load(records + (i32x4.extract_lane(slots, 0) << 4)),
    v128.load(records + (i32x4.extract_lane(slots, 1) << 4)),
    v128.load(records + (i32x4.extract_lane(slots, 2) << 4)),
    v128.load(records + (i32x4.extract_lane(slots, 3) << 4)),
  );
}

function difference(records: usize, i: i32, j: i32): v128 {
  return i32x4.sub(v128.load(records + (i << 4)), v128.load(records + (j << 4)));
}

/** The same for the records of slots i less those of slots j. */
export function gatherDifferences(records: usize, i: v128, j: v128): v128 {
  return transpose(
    difference(records, i32x4.extract_lane(i, 0), i32x4.extract_lane(j, 0)),
    difference(records, i32x4.extract_lane(i, 1), i32x4.extract_lane(j, 1)),
    difference(records, i32x4.extract_lane(i, 2), i32x4.extract_lane(j, 2)),
    difference(records, i32x4.extract_lane(i, 3), i32x4.extract_lane(j, 3)),
  );
}

/** Adds a period to the values below `low`, and takes one from those above `high`. */
export function wrap(axis: Axis, values: v128, low: i32, high: i32): v128 {
  const period = i32x4.splat(axis.period);
  const raised = i32x4.add(values, v128.and(period, i32x4.lt_s(values, i32x4.splat(low))));
  return i32x4.sub(raised, v128.and(period, i32x4.gt_s(values, i32x4.splat(high))));
}

export function nearest(axis: Axis, differences: v128): v128 {
  return wrap(axis, differences, -(axis.size >> 1), axis.size >> 1);
}
