// Decides which candidates are pairs, as if nothing were rounded. shaders/pairs/exact.wgsl is the twin.
import type { Circles, Pairs, Periods } from './points.js';

/** A bound on the relative error of a few operations on doubles. */
const ROUNDING = 2 ** -49;
/** Under this, squares lose digits. */
export const TINY = 1e-150;

const bits = new DataView(new ArrayBuffer(8));

function exponentOf(value: number): number {
  bits.setFloat64(0, value);
  return Math.max(1, (bits.getUint16(0) >> 4) & 0x7ff) - 1075;
}

/** The numbers as whole multiples of one power of two. */
function asWholeNumbers(values: number[]): bigint[] {
  const least = Math.min(...values.filter(Boolean).map(exponentOf));
  return values.map((value) => {
    if (value === 0) return 0n;
    const exponent = exponentOf(value);
    const isNormal = bits.getUint16(0) & 0x7ff0;
    const mantissa = BigInt.asUintN(52, bits.getBigUint64(0)) + (isNormal ? 1n << 52n : 0n);
    return (value < 0 ? -mantissa : mantissa) << BigInt(exponent - least);
  });
}

function wholeGap(difference: bigint, period: bigint): bigint {
  if (period === 0n) return difference;
  const ahead = (difference + 2n * period) % period;
  return 2n * ahead > period ? period - ahead : ahead;
}

/** `values` has the two circles, the periods and the distance. */
function isNearInWholeNumbers(values: number[]): boolean {
  const [xa, ya, ra, xb, yb, rb, width, height, distance] = asWholeNumbers(values);
  return wholeGap(xb - xa, width) ** 2n + wholeGap(yb - ya, height) ** 2n < (ra + rb + distance) ** 2n;
}

/** Whether they have so few digits that doubles round nothing. Touching discs on a lattice mostly do. */
function areRound(values: number[], reach: number): boolean {
  if (reach < TINY) return false;
  bits.setUint32(0, (exponentOf(reach) + 1075 - 24) << 20);
  bits.setUint32(4, 0);
  const grain = bits.getFloat64(0);
  return values.every(
    (value) => Math.round(value / grain) * grain === value && Math.abs(value) < grain * 2 ** 48,
  );
}

export const nearestGap = (difference: number, period: number): number =>
  period > 0 ? difference - period * Math.round(difference / period) : difference;

/** Decides a pair that is too close to call in doubles. `byDoubles` is their answer, which stands if they rounded nothing. */
function settle(
  circles: Circles,
  a: number,
  b: number,
  distance: number,
  periods: Periods,
  byDoubles: boolean,
): boolean {
  const { x, y, radii, radiusMask } = circles;
  const values = [
    x[a],
    y[a],
    radii[a & radiusMask],
    x[b],
    y[b],
    radii[b & radiusMask],
    periods[0],
    periods[1],
    distance,
  ];
  const reach = values[2] + values[5] + distance;
  return areRound(values, reach) ? byDoubles : reach > 0 && isNearInWholeNumbers(values);
}

/** Moves the pairs to the front of the candidates, and gives their number. */
function sift({ i, j }: Pairs, circles: Circles, distance: number, periods: Periods): number {
  const { x, y, radii, radiusMask } = circles;
  const width = +periods[0];
  const height = +periods[1];
  const seamError = (width + height) * ROUNDING + TINY;
  // Doubles cannot tell a square that lies within `doubt` of `limit`.
  let limit = 0;
  let doubt = 0;
  let count = 0;
  for (let k = 0, lastA = 0, lastB = 0, end = i.length; k < end; k++) {
    const a = i[k] | 0;
    const b = j[k] | 0;
    if (a === b || ((a ^ lastA) | (b ^ lastB)) === 0) continue;
    if (radiusMask !== 0 || lastB === 0) {
      const reach = radii[a & radiusMask] + radii[b & radiusMask] + distance;
      const error = reach * ROUNDING + seamError;
      limit = reach * reach;
      doubt = error * (2 * reach + error);
    }
    i[count] = lastA = a;
    j[count] = lastB = b;
    const dx = nearestGap(x[b] - x[a], width);
    const dy = nearestGap(y[b] - y[a], height);
    const excess = dx * dx + dy * dy - limit;
    if (Math.abs(excess) > doubt) count += +(excess < 0);
    else if (settle(circles, a, b, distance, periods, excess < 0)) count++;
  }
  return count;
}

/**
 * Of sorted candidates, which may repeat, those whose centres are nearer than their radii plus `distance`.
 * It writes over the candidates.
 */
export function keepNear(candidates: Pairs, circles: Circles, distance: number, periods: Periods): Pairs {
  const count = sift(candidates, circles, distance, periods);
  return { i: candidates.i.slice(0, count), j: candidates.j.slice(0, count) };
}
