// Exact arithmetic on whole numbers: the twin of src/core/arithmetic.ts, which states the ranges.
// A float is only ever a first guess, which integer steps then make exact.
// Drivers miscompile some forms: no integer abs or negation goes straight into min, max or clamp,
// only unsigned numbers wrap, and there is no signed remainder.

const ONE = 4194304;
const FASTEST = 268435456;
const SHORT = 1.0 - 0x1p-20; // shrinks a float guess by 8 units in the last place; WGSL lets it err by 7.5

// 64-bit numbers are (low, high).
fn wide_product(a: u32, b: u32) -> vec2u {
  let low = (a & 0xffff) * (b & 0xffff);
  let middle = (a >> 16) * (b & 0xffff) + (low >> 16);
  let middle2 = (a & 0xffff) * (b >> 16) + (middle & 0xffff);
  return vec2u(a * b, (a >> 16) * (b >> 16) + (middle >> 16) + (middle2 >> 16));
}
fn wide_sum(a: vec2u, b: vec2u) -> vec2u { return vec2u(a.x + b.x, a.y + b.y + u32(a.x + b.x < a.x)); }
fn wide_less(a: vec2u, b: vec2u) -> bool { return a.y < b.y || (a.y == b.y && a.x < b.x); }
fn wide_square(a: i32) -> vec2u { return wide_product(u32(abs(a)), u32(abs(a))); }
fn wide_length_square(d: vec2i) -> vec2u { return wide_sum(wide_square(d.x), wide_square(d.y)); }
fn high_product(a: u32, b: u32) -> u32 { return wide_product(a, b).y; }

fn wide_shift_down(a: vec2u, shift: u32) -> vec2u {
  if (shift >= 32) { return vec2u(a.y >> (shift - 32), 0); }
  return vec2u((a.x >> shift) | ((a.y << 1) << (31 - shift)), a.y >> shift);
}

// max(0, a), which a driver may miscompile after a negation. Optimisers would turn a mask or a select back into it.
fn not_negative(a: i32) -> i32 {
  let sign_bits = a >> 31;
  return (a >> (bitcast<u32>(sign_bits) & 31)) - sign_bits;
}

fn limit_speed(v: vec2i) -> vec2i { return clamp(v, vec2i(-FASTEST), vec2i(FASTEST)); }

// The guess is off by at most 257, so the remainder fits 32 bits with its sign.
fn scale_biased(a: i32, fraction: i32, bias: u32) -> i32 {
  let sizes = vec2u(abs(vec2i(a, fraction)));
  let guess = u32(f32(sizes.x) * (f32(sizes.y) * 0x1p-22));
  let size = bitcast<i32>(guess + bitcast<u32>(bitcast<i32>(sizes.x * sizes.y + bias - (guess << 22)) >> 22));
  return select(size, -size, (a ^ fraction) < 0);
}
fn scale(a: i32, fraction: i32) -> i32 { return scale_biased(a, fraction, ONE / 2); }
fn scale_vector(a: i32, unit: vec2i) -> vec2i { return vec2i(scale(a, unit.x), scale(a, unit.y)); }
fn component(v: vec2i, unit: vec2i) -> i32 { return scale(v.x, unit.x) + scale(v.y, unit.y); }
fn crosswise(v: vec2i, unit: vec2i) -> i32 { return scale(v.y, unit.x) - scale(v.x, unit.y); }

// The product of two unit vectors as complex numbers.
fn turned(v: vec2i, by: vec2i) -> vec2i {
  return vec2i(scale(v.x, by.x) - scale(v.y, by.y), scale(v.x, by.y) + scale(v.y, by.x));
}

// a / b, where that is under 2^18 and the guess therefore at most one short. No GPU divides whole numbers in hardware.
fn small_quotient(a: u32, b: u32) -> u32 {
  let guess = u32(f32(a) / f32(b) * SHORT);
  return guess + u32(a - guess * b >= b);
}

// Each guess is just too small, so the remainder is positive and its low 32 bits are all of it.
fn muldiv_biased(a: i32, b: i32, c: i32, bias: u32) -> i32 {
  let guess = u32(f32(abs(a)) * f32(b) / f32(c) * SHORT);
  let size = i32(guess + small_quotient(u32(abs(a)) * u32(b) + bias - guess * u32(c), u32(c)));
  return select(size, -size, a < 0);
}
fn muldiv(a: i32, b: i32, c: i32) -> i32 { return muldiv_biased(a, b, c, u32(c) >> 1); }
fn dithered_share(a: i32, own: i32, rest: i32, dither: u32) -> i32 {
  return muldiv_biased(a, own, own + rest, u32(scale_biased(own + rest, i32(dither), 0)));
}

// The square root, rounded, of a number below 2^49 that is given twice: as a float, and as its exact low 32 bits.
// The guess is too small by some d, under 64 as the root is below 2^25, which leaves a remainder of d * (2 * root + d).
// Dividing that by 2 * root + 64 therefore never overshoots. The next line adds what it may lack, and the last rounds.
fn nearest_root(rough: f32, square: u32) -> i32 {
  var root = u32(sqrt(max(rough, 0.25)) * SHORT); // WGSL promises nothing of sqrt(0)
  root += small_quotient(square - root * root, 2 * root + 64);
  root += u32(square - root * root > 2 * root);
  return i32(root + u32(square - root * root > root));
}
fn geometric_mean(a: i32, b: i32) -> i32 { return nearest_root(f32(a) * f32(b), u32(a) * u32(b)); }
fn mass_root(mass: i32) -> i32 { return geometric_mean(mass, ONE); }

// A vector shifted so that its longer component has 24 bits.
struct Normalised { size: vec2u, norm: i32, length: i32 }
fn normalised(d: vec2i) -> Normalised {
  let given = vec2u(abs(d));
  let zeros = countLeadingZeros(given.x | given.y | 1);
  let size = (given << vec2u(zeros)) >> vec2u(8);
  let norm = nearest_root(dot(vec2f(size), vec2f(size)), size.x * size.x + size.y * size.y);
  return Normalised(size, norm, i32((u32(norm) << (8 - min(zeros, 8))) >> (max(zeros, 8) - 8)));
}
fn magnitude(d: vec2i) -> i32 { return normalised(d).length; }

struct Direction { unit: vec2i, length: i32 }
fn direction(d: vec2i) -> Direction {
  let long = normalised(d);
  if (long.norm == 0) { return Direction(vec2i(ONE, 0), 0); }
  let size = vec2i(muldiv(i32(long.size.x), ONE, long.norm), muldiv(i32(long.size.y), ONE, long.norm));
  return Direction(select(size, -size, d < vec2i(0)), long.length);
}

// Floats settle all but the close calls.
fn shorter(d: vec2i, reach: i32) -> bool {
  let square = f32(reach) * f32(reach);
  let excess = dot(vec2f(d), vec2f(d)) - square;
  if (abs(excess) > square * 1e-5) { return excess < 0; }
  return wide_less(wide_length_square(d), wide_square(reach));
}
fn longer(d: vec2i, reach: i32) -> bool {
  if (dot(vec2f(d), vec2f(d)) < f32(reach) * f32(reach) * 0.99999) { return false; }
  return wide_less(wide_square(reach), wide_length_square(d));
}

fn minus_log2(fraction: u32) -> i32 {
  let zeros = countLeadingZeros(fraction);
  var mantissa = fraction << zeros;
  var bits = 0u;
  for (var k = 0; k < 20; k++) {
    let square = high_product(mantissa, mantissa);
    let bit = square >> 31;
    mantissa = square << (1 - bit);
    bits = 2 * bits + bit;
  }
  return i32(((zeros + 1) << 20) - bits);
}

fn chance_of(hazard: vec2u) -> u32 {
  if (hazard.y >= 32) { return 0xffffffff; }
  let halvings = 32 - countLeadingZeros(wide_shift_down(hazard, 27).x);
  let x = wide_shift_down(hazard, halvings).x;
  let x2 = high_product(x, x);
  let x3 = high_product(x2, x);
  var chance = x - (x2 >> 1) + x3 / 6 - high_product(x3, x) / 24;
  for (var k = 0u; k < halvings; k++) { chance = ~high_product(~chance, ~chance); }
  return chance;
}
