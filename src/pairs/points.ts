// The caller's points, checked and copied.
import { badInput, grouped, tooLarge, type JostleError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { LARGEST_NUMBER, anyNumber, notNegative, parse, shown } from '../core/parse.js';

/** Arrays or typed arrays of one length. Other keys are ignored, so what `read()` gives will do. */
export interface Points {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  /** One for all, or one for each. The default is 0. */
  radius?: number | ArrayLike<number>;
}

/** Pair k is i[k] < j[k]. They are sorted by i, and then by j. */
export interface Pairs {
  i: Uint32Array;
  j: Uint32Array;
}

/** The length of each periodic axis, and 0 for one that is not. */
export type Periods = readonly [number, number];

/** A copy of the points. On a periodic axis they lie less than one period from 0. */
export interface Circles {
  x: Float64Array;
  y: Float64Array;
  /** Point k has `radii[k & radiusMask]`, so that one radius can serve all. */
  radii: Float64Array;
  radiusMask: number;
  largestRadius: number;
}

export const tooManyNear = (most: number = LIMITS.pairs): JostleError =>
  tooLarge(
    `More than ${grouped(most)} pairs of points are near each other, which is the most that fit: ` +
      'lower the radii, the distance or the skin.',
  );

function checkColumn(name: string, column: unknown, count?: number): number {
  if (!Array.isArray(column) && !(ArrayBuffer.isView(column) && 'length' in column))
    throw badInput(`${name} must be an array of numbers, not ${shown(column)}.`, { key: name });
  const { length } = column as ArrayLike<number>;
  if (length === (count ?? length)) return length;
  throw badInput(
    `${name} must have as many numbers as x, which has ${grouped(count!)}, not ${grouped(length)}.`,
    { key: name },
  );
}

/** Checks all but the numbers in the arrays. */
export function countPoints(points: Points): number {
  if (typeof points !== 'object' || points === null || Array.isArray(points))
    throw badInput(`The points must be { x, y, radius }, with an array for each, not ${shown(points)}.`);
  const { x, y, radius = 0 } = points;
  const count = checkColumn('x', x);
  checkColumn('y', y, count);
  if (typeof radius === 'object') checkColumn('radius', radius, count);
  else parse(notNegative, radius, 'radius');
  return count;
}

/** The largest absolute value, or NaN if any value is NaN or under `least`. */
function largestSize(values: Float64Array, least: number): number {
  let largest = 0;
  for (let k = 0; k < values.length; k++) {
    const value = values[k];
    if (!(value >= least)) return NaN;
    if (Math.abs(value) > largest) largest = Math.abs(value);
  }
  return largest;
}

/** Gives the largest size in the column. */
function copyColumn(name: string, column: ArrayLike<number>, copy: Float64Array): number {
  const isNumeric = Array.isArray(column)
    ? column.every((value) => typeof value === 'number')
    : typeof (column[0] ?? 0) === 'number';
  if (isNumeric) copy.set(column);
  const [least, schema] = name === 'radius' ? [0, notNegative] : [-LARGEST_NUMBER, anyNumber];
  const largest = isNumeric ? largestSize(copy, least) : NaN;
  if (largest <= LARGEST_NUMBER) return largest;
  const isWrong = (value: unknown): boolean =>
    typeof value !== 'number' || !(value >= least && value <= LARGEST_NUMBER);
  const k = Array.prototype.findIndex.call(column, isWrong);
  return parse(schema, column[k], `${name}[${k}]`);
}

/** The remainder of doubles is exact but slow, so only values beyond the period take it. */
function wrap(values: Float64Array, period: number): void {
  for (let k = 0; k < values.length; k++) if (Math.abs(values[k]) >= period) values[k] %= period;
}

/** `room` holds three numbers for each point. */
export function copyCircles(points: Points, periods: Periods, room: Float64Array): Circles {
  const { radius = 0 } = points;
  const count = points.x.length;
  const [x, y] = (['x', 'y'] as const).map((name, axis) => {
    const copy = room.subarray(axis * count, (axis + 1) * count);
    if (copyColumn(name, points[name], copy) >= periods[axis] && periods[axis] > 0) wrap(copy, periods[axis]);
    return copy;
  });
  if (typeof radius === 'number')
    return { x, y, radii: Float64Array.of(radius), radiusMask: 0, largestRadius: radius };
  const radii = room.subarray(2 * count, 3 * count);
  return { x, y, radii, radiusMask: -1, largestRadius: copyColumn('radius', radius, radii) };
}
