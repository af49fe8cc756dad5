// Exact arithmetic on whole numbers; shaders/lib/arithmetic.wgsl is its twin.
// Every product stays under 2^53, so doubles hold it exactly.

/** The unit of normals, restitution and dt. */
export const ONE = 2 ** 22;
/** The largest component of a velocity. */
export const FASTEST = 2 ** 28;

export const clamp = (value: number, low: number, high: number): number =>
  value < low ? low : value > high ? high : value;

export const limitSpeed = (velocity: number): number => clamp(velocity, -FASTEST, FASTEST);

/** a * fraction / ONE, its magnitude rounded by adding `bias`. |a| < 2^31, |fraction| <= ONE. */
export function scale(a: number, fraction: number, bias: number = ONE / 2): number {
  const product = a * fraction;
  const size = ((Math.abs(product) + bias) / ONE) | 0;
  const sign = (a ^ fraction) >> 31; // without a branch, which would be a coin toss
  return (size ^ sign) - sign;
}

/** a * b / c, its magnitude rounded by adding `bias`, which is under c. 0 <= b <= c < 2^25, |a| * b < 2^51. */
export function muldiv(a: number, b: number, c: number, bias: number = c >>> 1): number {
  const size = ((Math.abs(a) * b + bias) / c) | 0;
  return a < 0 ? 0 - size : size;
}

/** a * part / (part + rest). A `dither` that is spread evenly below ONE makes it right on average, however small. */
export const ditheredShare = (a: number, part: number, rest: number, dither: number): number =>
  muldiv(a, part, part + rest, scale(part + rest, dither, 0));

/** The upper half of the product of two unsigned 32-bit numbers. */
export function highProduct(a: number, b: number): number {
  return Math.floor(((a >>> 16) * b + Math.floor(((a & 0xffff) * b) / 2 ** 16)) / 2 ** 16);
}

// To nearest, because rounding lengths down heats a gas.
function nearestRoot(square: number): number {
  const root = Math.sqrt(square) | 0;
  return square - root * root > root ? root + 1 : root;
}

/** sqrt(a * b) to nearest. a, b >= 0, a * b < 2^49. */
export const geometricMean = (a: number, b: number): number => nearestRoot(a * b);

/** The root of a mass, times 2^11. */
export const massRoot = (mass: number): number => geometricMean(mass, ONE);

/** How far to shift a vector so that its longer component has 24 bits. */
const shiftTo24Bits = (x: number, y: number): number => Math.clz32(Math.abs(x) | Math.abs(y) | 1) - 8;
const shifted = (size: number, shift: number): number => (shift >= 0 ? size << shift : size >> -shift);

/** The length of a vector, good to 24 bits. The length is under 2^31. */
export function magnitude(x: number, y: number): number {
  const shift = shiftTo24Bits(x, y);
  const across = shifted(Math.abs(x), shift);
  const up = shifted(Math.abs(y), shift);
  return shifted(nearestRoot(across * across + up * up), -shift);
}

/** A unit vector, and the length of the vector it came from. */
export class Direction {
  x = 0;
  y = 0;
  length = 0;

  /** Points along (x, y), or along +x if that is zero. Reusing one object keeps a step free of allocation. */
  along(x: number, y: number): this {
    const shift = shiftTo24Bits(x, y);
    const across = shifted(Math.abs(x), shift);
    const up = shifted(Math.abs(y), shift);
    const norm = nearestRoot(across * across + up * up);
    this.x = norm === 0 ? ONE : muldiv(x < 0 ? 0 - across : across, ONE, norm);
    this.y = norm === 0 ? 0 : muldiv(y < 0 ? 0 - up : up, ONE, norm);
    this.length = shifted(norm, -shift);
    return this;
  }
}

/** Whether (x, y) is shorter than `reach`. Exact for a reach up to 2^26. */
export const shorter = (x: number, y: number, reach: number): boolean => x * x + y * y < reach * reach;

/** Whether (x, y) is longer than `reach`. Exact for a reach up to 2^26. */
export const longer = (x: number, y: number, reach: number): boolean => x * x + y * y > reach * reach;

/** -log2(fraction / 2^32) in units of 2^-20, for an unsigned fraction above 0. */
export function minusLog2(fraction: number): number {
  const zeros = Math.clz32(fraction);
  let mantissa = (fraction << zeros) >>> 0;
  let bits = 0;
  for (let k = 0; k < 20; k++) {
    // Squaring doubles the logarithm, which brings its next bit before the point.
    const square = highProduct(mantissa, mantissa);
    const bit = square >>> 31;
    mantissa = (square << (1 - bit)) >>> 0;
    bits = 2 * bits + bit;
  }
  return ((zeros + 1) << 20) - bits;
}

/** 1 - exp(-hazard), both with 32 fractional bits. It never exceeds the hazard, which is under 2^53. */
export function chanceOf(hazard: number): number {
  if (hazard >= 2 ** 37) return 2 ** 32 - 1;
  const halvings = 32 - Math.clz32(Math.floor(hazard / 2 ** 27));
  const x = Math.floor(hazard / (1 << halvings));
  const x2 = highProduct(x, x);
  const x3 = highProduct(x2, x);
  let chance = x - (x2 >>> 1) + Math.floor(x3 / 6) - Math.floor(highProduct(x3, x) / 24);
  for (let k = 0; k < halvings; k++) chance = ~highProduct(~chance >>> 0, ~chance >>> 0) >>> 0;
  return chance;
}
