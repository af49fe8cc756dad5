// The longest step at which the physics is right to about 1%. Any one set of units will do.
// docs/validation.md has the errors from which the constants come.
import { pileDt } from './hard/resting.js';

/** The thermal speed times dt, in diameters. Beyond it, grazing collisions pass unseen between two steps. */
const LONGEST_TRAVEL = 0.12;
/** Collisions of one disc in a step. Beyond it, too many are answered out of their order. */
export const MOST_COLLISIONS = 0.3;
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
}

export interface Driving {
  /** What may speed the discs up in each unit of time, for `steps` steps before the step is chosen again. */
  acceleration: number;
  steps: number;
  /** See `pileLoad`. */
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

/** The thermal speed, or that of a gas with so fast a disc. */
export const typicalSpeed = ({ count, thermal, fastest }: Gas): number =>
  Math.max(thermal, fastest / maxwellTail(count));

/** The longest step in which few grazing collisions pass unseen. */
export const grazingDt = (gas: Gas, driving: Driving): number =>
  covering(LONGEST_TRAVEL * gas.smallestDiameter, typicalSpeed(gas), driving);

/** Infinite where nothing moves or pulls. */
export function suitableDt(gas: Gas, driving: Driving): number {
  const { smallestDiameter, meanDiameter, packing, thermal } = gas;
  const crowded = covering(
    (MOST_COLLISIONS * meanDiameter) / collisionsPerDiameter(packing),
    thermal,
    driving,
  );
  // An elastic gas bears its weight by collisions, which come fastest at the bottom.
  const bottom = driving.inelastic ? 0 : (MOST_COLLISIONS * thermal) / Math.sqrt(Math.PI);
  const pressed = driving.load
    ? Math.max(pileDt(smallestDiameter, driving.load), bottom / driving.load)
    : Infinity;
  return Math.min(grazingDt(gas, driving), crowded, pressed);
}
