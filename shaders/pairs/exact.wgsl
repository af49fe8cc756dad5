// Decides whether two circles are a pair, as if nothing were rounded: the twin of src/pairs/exact.ts.
import package::pairs::{buffers::job, floats::{SIGN, exponent_of, mantissa_of}};

// One fixed-point number, in digits of base 256 that may overflow until the end. Floats under 2^64 have their
// lowest digit in place 23 at most, so their products end in place 52.
const PLACES = 53u;
var<private> digits: array<i32, PLACES>;

fn digits_of(bits: u32) -> vec4i {
  let whole = mantissa_of(bits) << (exponent_of(bits) & 7);
  return vec4i((vec4u(whole) >> vec4u(0, 8, 16, 24)) & vec4u(0xff));
}

fn add_product(a: u32, b: u32) {
  let place = (exponent_of(a) >> 3) + (exponent_of(b) >> 3);
  let left = digits_of(a) * select(1, -1, (a ^ b) >= SIGN);
  let right = digits_of(b);
  for (var k = 0u; k < 4; k++) {
    let products = left * right[k];
    digits[place + k] += products.x;
    digits[place + k + 1] += products.y;
    digits[place + k + 2] += products.z;
    digits[place + k + 3] += products.w;
  }
}

// Whether sum(dx)^2 + sum(dy)^2 < sum(reach)^2, for three floats in each sum.
fn is_shorter(dx: vec3u, dy: vec3u, reach: vec3u) -> bool {
  digits = array<i32, PLACES>();
  var sums = array(dx, dy, reach);
  for (var k = 0u; k < 27; k++) {
    let terms = sums[k / 9];
    let a = terms[k % 3];
    let b = terms[(k / 3) % 3];
    if ((a << 1) != 0 && (b << 1) != 0) { add_product(a, b ^ select(0, SIGN, k >= 18)); }
  }
  var carry = 0;
  for (var place = 0u; place < PLACES; place++) { carry = (digits[place] + carry) >> 8; }
  return carry < 0;
}

// Floats settle all but the close calls.
fn are_near(a: vec3u, b: vec3u) -> bool {
  let difference = bitcast<vec2f>(b.xy) - bitcast<vec2f>(a.xy);
  // The shortest way across a periodic box. An open axis has the period 0.
  let is_periodic = job.period > vec2f(0);
  let gap = difference - job.period * round(difference / select(vec2f(0x1p100), job.period, is_periodic));
  let square = dot(gap, gap);
  let reach = bitcast<f32>(a.z) + bitcast<f32>(b.z) + job.distance;
  // A bound on what floats lose, for points within a period of 0.
  let error = 1e-5 * reach + 1e-6 * (job.period.x + job.period.y) + 1e-18;
  if (square > (reach + error) * (reach + error)) { return false; }
  if (reach > error && square < (reach - error) * (reach - error)) { return true; }

  // Halfway across a box floats cannot tell which image is nearer, so the one on either side is tried.
  let below = clamp(floor(difference / select(vec2f(1), job.period, is_periodic)), vec2f(-2), vec2f(1));
  for (var image = 0u; image < 4; image++) {
    let is_above = (vec2u(image) & vec2u(1, 2)) != vec2u(0);
    if (any(is_above & !is_periodic)) { continue; }
    let shift = bitcast<vec2u>((below + vec2f(is_above)) * job.period) ^ vec2u(SIGN);
    let dx = vec3u(b.x, a.x ^ SIGN, shift.x);
    let dy = vec3u(b.y, a.y ^ SIGN, shift.y);
    if (is_shorter(dx, dy, vec3u(a.z, b.z, bitcast<u32>(job.distance)))) { return true; }
  }
  return false;
}
