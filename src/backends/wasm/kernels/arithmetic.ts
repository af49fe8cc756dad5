// The twin of src/core/arithmetic.ts, which has the ranges. Nothing here branches on a sign, which a processor cannot predict.

export const ONE: i32 = 1 << 22;
export const FASTEST: i32 = 1 << 28;
/** Adding it rounds a double to a whole number, and leaves that in its lowest bits. A cast would check the range too. */
export const ROUNDER: f64 = 4503599627370496;

function nearestWhole(value: f64): i32 {
  return i32(reinterpret<i64>(value + ROUNDER));
}

/** `size` with the sign of `like`. */
function signed(size: i32, like: i32): i32 {
  return (size ^ (like >> 31)) - (like >> 31);
}

export function clamp(value: i32, low: i32, high: i32): i32 {
  return max(low, min(value, high));
}

export function limitSpeed(velocity: i32): i32 {
  return clamp(velocity, -FASTEST, FASTEST);
}

export function scaleWithBias(a: i32, fraction: i32, bias: i32): i32 {
  const product = i64(a) * fraction;
  // The shift rounds down, so a negative product takes the opposite bias.
  return i32((product + (bias ^ ((product >> 63) & (ONE - 1)))) >> 22);
}

export function scale(a: i32, fraction: i32): i32 {
  return scaleWithBias(a, fraction, ONE >> 1);
}

function muldivWithBias(a: i32, b: i32, c: i32, bias: i32): i32 {
  return signed(nearestWhole(floor((f64(abs(a)) * f64(b) + f64(bias)) / f64(c))), a);
}

export function muldiv(a: i32, b: i32, c: i32): i32 {
  return muldivWithBias(a, b, c, c >> 1);
}

/** `a` is even, so equal parts need no division. */
export function ditheredShare(a: i32, part: i32, rest: i32, dither: i32): i32 {
  return part === rest ? a >> 1 : muldivWithBias(a, part, part + rest, scaleWithBias(part + rest, dither, 0));
}

/** muldiv(a, part, part + rest), with no division for equal parts. */
export function shareOf(a: i32, part: i32, rest: i32): i32 {
  return part === rest ? signed((abs(a) + 1) >>> 1, a) : muldiv(a, part, part + rest);
}

export function highProduct(a: u32, b: u32): u32 {
  return u32((u64(a) * b) >> 32);
}

/** Exact under 2^49: no root there lies so near a half that a double would round it to the wrong side. */
function nearestRoot(square: i64): i32 {
  return nearestWhole(sqrt(f64(square)));
}

export function geometricMean(a: i32, b: i32): i32 {
  return nearestRoot(i64(a) * b);
}

export function massRoot(mass: i32): i32 {
  return geometricMean(mass, ONE);
}

function leadingZeros(x: i32, y: i32): i32 {
  return clz(abs(x) | abs(y) | 1);
}

/** The size of x, once the vector is shifted so that its longer component has 24 bits. */
function shifted(x: i32, zeros: i32): i32 {
  return (abs(x) << zeros) >>> 8;
}

function squared(x: i32, y: i32): i64 {
  return i64(x) * x + i64(y) * y;
}

function shiftedNorm(x: i32, y: i32): i32 {
  const zeros = leadingZeros(x, y);
  return nearestRoot(squared(shifted(x, zeros), shifted(y, zeros)));
}

export function magnitude(x: i32, y: i32): i32 {
  return i32((i64(shiftedNorm(x, y)) << 8) >> leadingZeros(x, y));
}

// Direction's x and y. Once these are inlined, the compiler takes their common root only once.

export function unitX(x: i32, y: i32): i32 {
  const unit = muldiv(shifted(x, leadingZeros(x, y)), ONE, shiftedNorm(x, y));
  return select(signed(unit, x), ONE, x | y);
}

export function unitY(x: i32, y: i32): i32 {
  const unit = muldiv(shifted(y, leadingZeros(x, y)), ONE, shiftedNorm(x, y));
  return select(signed(unit, y), 0, x | y);
}

export function shorter(x: i32, y: i32, reach: i32): bool {
  return squared(x, y) < i64(reach) * reach;
}

export function longer(x: i32, y: i32, reach: i32): bool {
  return squared(x, y) > i64(reach) * reach;
}

/** The squared lengths of four vectors, in floats: good only for ruling out. */
export function roughSquares(x: v128, y: v128): v128 {
  const across = f32x4.convert_i32x4_s(x);
  const up = f32x4.convert_i32x4_s(y);
  return f32x4.add(f32x4.mul(across, across), f32x4.mul(up, up));
}

/** A vector whose rough square is at most this is surely not longer than `reach`. */
export function roughlyWithin(reach: i32): v128 {
  return f32x4.splat(f32(reach) * f32(reach) * 0.9999);
}

export function minusLog2(fraction: u32): i32 {
  let mantissa = fraction << clz(fraction);
  let bits = 0;
  for (let k = 0; k < 20; k++) {
    const square = highProduct(mantissa, mantissa);
    mantissa = square << (1 - (square >> 31));
    bits = 2 * bits + i32(square >> 31);
  }
  return (i32(clz(fraction) + 1) << 20) - bits;
}

export function chanceOf(hazard: u64): u32 {
  if (hazard >= u64(1) << 37) return u32.MAX_VALUE;
  const halvings = 32 - clz(i32(hazard >> 27));
  const x = u32(hazard >> halvings);
  const x2 = highProduct(x, x);
  const x3 = highProduct(x2, x);
  let chance = x - (x2 >> 1) + x3 / 6 - highProduct(x3, x) / 24;
  for (let k = 0; k < halvings; k++) chance = ~highProduct(~chance, ~chance);
  return chance;
}
