// The longest step, and the stochastic cell, at which the physics is right to about 1%. Any one set of units will do.
// docs/validation.md has the errors from which the constants come.
import { clamp } from '../core/arithmetic.js';
import { pileDt } from './hard/resting.js';

/** The thermal speed times dt, in diameters. Beyond it, grazing collisions pass unseen between two steps. */
const LONGEST_TRAVEL = 0.12;
/** Collisions of one disc in a step. Beyond it, too many are answered out of their order. */
export const MOST_COLLISIONS = 0.3;
/** In a stochastic step: the collisions of one disc, and the thermal travel in cells. */
const MOST_SAMPLED = 0.2;
const LONGEST_CELL_TRAVEL = 0.25;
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
  /** Of the walls' oscillations. */
  shortestPeriod: number;
}

/** The stochastic method's settings. Among obstacles its discs must not outrun their own size either. */
export interface Cells {
  size: number;
  coefficient: number;
  hasObstacles: boolean;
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

/** The mean free path of the stochastic method, in diameters. */
const freePath = (packing: number, coefficient: number): number =>
  Math.PI / 4 / Math.SQRT2 / coefficient / packing;

/** The step in which a speed, as the acceleration raises it, covers at most `distance`. */
const covering = (distance: number, speed: number, { acceleration, steps }: Driving): number =>
  (2 * distance) / (speed + Math.sqrt(speed * speed + 4 * steps * acceleration * distance));

/** Infinite where nothing moves or pulls. With `cells` it is for the stochastic method. */
export function suitableDt(gas: Gas, driving: Driving, cells?: Cells): number {
  const { count, smallestDiameter, meanDiameter, packing, thermal, fastest } = gas;
  const speed = Math.max(thermal, fastest / maxwellTail(count));
  const unseen = covering(LONGEST_TRAVEL * smallestDiameter, speed, driving);
  const swing = driving.shortestPeriod / 50;
  if (cells) {
    const flight = (freePath(packing, cells.coefficient) * meanDiameter) / Math.sqrt(Math.PI / 2);
    const travel = Math.min(MOST_SAMPLED * flight, LONGEST_CELL_TRAVEL * cells.size);
    return Math.min(covering(travel, speed, driving), cells.hasObstacles ? unseen : Infinity, swing);
  }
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
  return Math.min(unseen, crowded, pressed, swing);
}

/**
 * How much too viscous a stochastic gas is with cells of this size in diameters. In small cells the same pair
 * collides again and again, and large ones carry momentum further than discs do.
 */
export function cellError(size: number, packing: number, coefficient: number): number {
  const paths = size / freePath(packing, coefficient);
  return (0.55 * coefficient) / size + 0.15 * paths * paths;
}

/** The size in diameters with the least `cellError`. Under 4 the probability saturates, and over 32 discs are slow. */
export function suitableCell(packing: number, coefficient: number): number {
  const largest = Math.max(4, Math.sqrt((8 * Math.PI) / packing));
  let size = 4;
  while (
    size < largest &&
    cellError(1.1 * size, packing, coefficient) < cellError(size, packing, coefficient)
  )
    size *= 1.1;
  return clamp(size, 4, largest);
}
