// The longest step at which the physics is right to about 1%. Any one set of units will do.
// docs/validation.md has the errors from which the constants come.
import { clamp } from '../core/arithmetic.js';
import { pileDt } from './hard/resting.js';

/** The thermal speed times dt, in diameters. Beyond it, grazing collisions pass unseen between two steps. */
export const LONGEST_TRAVEL = 0.12;
/** Collisions of one disc in a step. Beyond it, too many are answered out of their order. */
export const MOST_COLLISIONS = 0.3;
/** Jammed discs collide in every step however short it is, so their collisions shorten it at most so many times. */
const MOST_SHORTENED = 16;
/** Up to so many, a scene gets shorter steps than a gas needs. */
export const FEW_DISCS = 64;
const DEEP_ROWS = 32;
const CLOSE_PACKING = 0.9069;

/** How the discs move and lie. */
export interface Gas {
  count: number;
  smallestDiameter: number;
  meanDiameter: number;
  packing: number;
  /** sqrt(T / m) of the lightest discs. */
  thermal: number;
  fastest: number;
  /** Of one disc in a unit of time, in the busiest part of the box. 0 where that is not known. */
  collisionRate: number;
}

export interface Driving {
  /** What may speed the discs up in each unit of time, for `steps` steps before the step is chosen again. */
  acceleration: number;
  steps: number;
  /** See `greatestLoad`. */
  load: number;
  /** Whether the discs lose energy, and so come to rest under that load. */
  inelastic: boolean;
}

/** Collisions of one disc while the thermal speed covers a diameter: after Henderson, then by a crystal's free area. */
export function collisionsPerDiameter(packing: number): number {
  const fluid = Math.min(packing, 0.7);
  const excess = Math.max(
    (2 * fluid * (1 - (7 * fluid) / 16)) / (1 - fluid) / (1 - fluid),
    packing > 0.7 ? 2 / Math.max(0.01, CLOSE_PACKING / packing - 1) + 1 : 0,
  );
  return (4 * excess) / Math.sqrt(Math.PI);
}

/** The fastest of so many discs in a gas, in thermal speeds, with a little to spare. */
const maxwellTail = (count: number): number =>
  Math.max(3.5, Math.sqrt(2 * Math.LN2 * (32 - Math.clz32(count))) + 0.8);

/** The step in which a speed, as the acceleration raises it, covers at most `distance`. */
export const covering = (distance: number, speed: number, { acceleration, steps }: Driving): number =>
  (2 * distance) / (speed + Math.sqrt(speed * speed + 4 * steps * acceleration * distance));

/** The thermal speed, or that of a gas with so fast a disc. One that is far faster than the rest is no gas's tail. */
export function typicalSpeed({ count, thermal, fastest }: Gas): number {
  const tail = maxwellTail(count);
  return Math.max(thermal, fastest / clamp((1.3 * tail * tail * thermal) / (fastest || 1), 1.5, tail));
}

/** Steps of few discs are nearly free, and each of their collisions counts. So this share of a gas's step suits them. */
const shareForFew = (count: number): number => clamp((count * count) / (FEW_DISCS * FEW_DISCS), 1 / 40, 1);

/** The longest step in which few grazing collisions pass unseen. */
export const grazingDt = (gas: Gas, driving: Driving): number =>
  covering(LONGEST_TRAVEL * gas.smallestDiameter, typicalSpeed(gas), driving);

/** Infinite where nothing moves or pulls. */
export function suitableDt(gas: Gas, driving: Driving): number {
  const { count, smallestDiameter, meanDiameter, packing, thermal, fastest, collisionRate } = gas;
  const few = shareForFew(count);
  const exact =
    few < 1 ? covering(few * 0.4 * smallestDiameter, Math.max(thermal, fastest), driving) : Infinity;
  const onAverage = covering(
    (MOST_COLLISIONS * meanDiameter) / collisionsPerDiameter(packing),
    thermal,
    driving,
  );
  const busiest = (MOST_COLLISIONS * Math.max(few, 0.1)) / collisionRate;
  // A step loses energy a little late, which shows where discs that run into a wall lose all of it in a few rows.
  const grazing =
    grazingDt(gas, driving) * (driving.inelastic ? Math.min(1, Math.sqrt(count + 1) / DEEP_ROWS) : 1);
  const uncrowded = Math.min(grazing, exact, onAverage);
  // An elastic gas bears its weight by collisions, which come fastest at the bottom.
  const bottom = driving.inelastic ? 0 : (MOST_COLLISIONS * thermal) / Math.sqrt(Math.PI);
  const pressed = driving.load
    ? Math.max(pileDt(smallestDiameter, driving.load), bottom / driving.load)
    : Infinity;
  return Math.min(uncrowded, Math.max(busiest, uncrowded / MOST_SHORTENED), pressed);
}
