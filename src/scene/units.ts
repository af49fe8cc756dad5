// The scales between the user's units and whole numbers. They are round numbers where they can be,
// so that a value typed with a few digits reads back as it was typed.
import { ONE, clamp } from '../core/arithmetic.js';
import type { Box } from '../core/box.js';
import { COLUMNS, allocateColumns, columnsOf, type Column, type Columns } from '../core/columns.js';
import type { Discs } from '../core/discs.js';
import { badInput, brief } from '../core/errors.js';
import { lapsAlong, lapsOf } from '../core/laps.js';
import { LIMITS } from '../core/limits.js';
import { circumference, withinTurn } from '../core/turning.js';
import type { Vector } from './schema.js';

/** Whole units to one of the user's. */
export interface Units {
  origin: Vector;
  perLength: number;
  perSpeed: number;
  perMass: number;
  /** `dt` when these scales were chosen, in the user's units and in whole ones. */
  dt: number;
  wholeDt: number;
  /** Once a run has had forces at a distance: each is kept as the speed that it gives this mass, which is the user's. */
  forceMass?: number;
}

/** And in so many of the units' own steps. No step is longer. */
export const FORCE_STEPS = 2;

export const wholeForceMass = ({ forceMass = 0, perMass }: Units): number =>
  clamp(Math.round(forceMass * perMass), 1, LIMITS.massRatio) | 0;

export const perForce = (units: Units): number =>
  (FORCE_STEPS * units.dt * units.perSpeed * units.perMass) / wholeForceMass(units);

/** What places and sizes are held against. */
export interface Frame {
  units: Units;
  setup: { box: Box };
}

export interface Range {
  least: number;
  most: number;
}

export function rangeOf(values: ArrayLike<number>): Range {
  let [least, most] = [Infinity, -Infinity];
  for (let i = 0; i < values.length; i++) {
    least = Math.min(least, values[i]);
    most = Math.max(most, values[i]);
  }
  return { least, most };
}

/** The largest whole `dt`: even at the fastest speed, a disc then crosses a periodic box at most once. */
export const longestDt = ({ x, y }: Box): number =>
  Math.floor(Math.min(ONE, ...[x, y].filter((axis) => axis.periodic).map((axis) => axis.size / 64)));

export const wholePosition = (units: Pick<Units, 'origin' | 'perLength'>, axis: 0 | 1, at: number): number =>
  Math.round((at - units.origin[axis]) * units.perLength);

/** For a disc that comes after step 0. The scales have been made to fit it. */
export function wholeRadius(radius: number, key: string, { units, setup: { box } }: Frame): number {
  const roomiest = Math.min(
    ...[box.x, box.y].map(({ size, periodic }) => (periodic ? size >> 2 : (size - 1) >> 1)),
  );
  const whole = Math.round(radius * units.perLength);
  if (whole <= roomiest) return whole;
  throw badInput(
    `${key} of ${brief(radius)} is too large for the box, which takes up to ${brief(roomiest / units.perLength)}.`,
    { key },
  );
}

export const wholeMass = (mass: number, { perMass }: Units): number => Math.round(mass * perMass);

export const userPosition = ({ origin, perLength }: Units, axis: 0 | 1, whole: number): number =>
  (origin[axis] * perLength + whole) / perLength;

/** The `dt` that a whole one stands for. */
export const userDt = (units: Units, wholeDt: number): number => units.dt * (wholeDt / units.wholeDt);

/** The discs in the user's units, in the order of their ids. */
export type Particles = Columns<Float64Array>;

/** A value of this column is (user's value - origin) * per in whole units. Spin and angle also depend on the radius. */
export function scaleOf({ unit }: Column, units: Units): { origin: number; per: number } {
  const { origin, perLength, perSpeed, perMass } = units;
  const per = {
    label: 1,
    flag: 1,
    spin: perSpeed / perLength,
    angle: 1,
    x: perLength,
    y: perLength,
    length: perLength,
    speed: perSpeed,
    mass: perMass,
  }[unit];
  return { origin: unit === 'x' ? origin[0] : unit === 'y' ? origin[1] : 0, per };
}

export const wholeAngle = (angle: number, radius: number): number =>
  withinTurn(Math.round(((angle / (2 * Math.PI)) % 1) * circumference(radius)), radius);

/** Above -pi, and up to pi. */
export function userAngle(arc: number, radius: number): number {
  const whole = circumference(radius);
  return (2 * Math.PI * (2 * arc > whole ? arc - whole : arc)) / whole;
}

export const wholeSpin = (spin: number, radius: number, { perSpeed, perLength }: Units): number =>
  Math.round(spin * (radius / perLength) * perSpeed);

export const userSpin = (rim: number, radius: number, { perSpeed, perLength }: Units): number =>
  rim / perSpeed / (radius / perLength);

function scaleInto(values: Float64Array, whole: Int32Array, offset: number, per: number): void {
  for (let i = 0; i < whole.length; i++) values[i] = (offset + whole[i]) / per;
}

export function toParticles(discs: Discs, units: Units): Particles {
  const particles = allocateColumns(columnsOf(discs), discs.count, Float64Array);
  for (const name of columnsOf(discs)) {
    const [values, whole, { origin, per }] = [particles[name]!, discs[name]!, scaleOf(COLUMNS[name], units)];
    if (values instanceof Float64Array) scaleInto(values, whole as Int32Array, origin * per, per);
    else values.set(whole);
  }
  for (let i = 0; discs.spin && i < discs.count; i++) {
    particles.spin![i] = userSpin(discs.spin[i], discs.radius[i], units);
    particles.angle![i] = userAngle(discs.angle![i], discs.radius[i]);
  }
  return particles;
}

/** How many times each disc has gone round a periodic box, in +x and +y. */
export interface Images {
  imageX: Int32Array;
  imageY: Int32Array;
}

export const imagesOf = (discs: Discs, { setup: { box } }: Frame): Images => ({
  imageX: lapsAlong(box.x, discs.x, discs.sectorX),
  imageY: lapsAlong(box.y, discs.y, discs.sectorY),
});

/** The same discs, with the laps that they have made of a periodic box added to their places. */
export function unwrapped(particles: Particles, discs: Discs, { units, setup: { box } }: Frame): Particles {
  const along = (axis: 0 | 1, places: Int32Array, sectors?: Int32Array): Float64Array => {
    const side = axis ? box.y : box.x;
    return Float64Array.from(places, (at, i) =>
      userPosition(units, axis, at + side.size * lapsOf(side, sectors?.[i] ?? 0, at)),
    );
  };
  return { ...particles, x: along(0, discs.x, discs.sectorX), y: along(1, discs.y, discs.sectorY) };
}
