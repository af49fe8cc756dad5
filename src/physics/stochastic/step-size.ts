// The longest step, and the cell, at which the stochastic method is right. Any one set of units will do.
import { clamp } from '../../core/arithmetic.js';
import { covering, grazingDt, typicalSpeed, type Driving, type Gas } from '../step-size.js';

/** The collisions of one disc in a step. So many add under 1% to the viscosity, and half as many suit a gas that cools. */
const MOST_SAMPLED = 0.4;
const MOST_BUSIER = 8;
/** The thermal travel in a step, in cells. */
const LONGEST_CELL_TRAVEL = 0.25;
/** The mean hazard of a pair in a step. The classic rule loses about two thirds of this share of its collisions. */
const MOST_HAZARD = 0.015;

/** The stochastic method's settings. Among obstacles its discs must not outrun their own size either. */
export interface Cells {
  size: number;
  largestDiameter: number;
  coefficient: number;
  isClassic: boolean;
  hasObstacles: boolean;
}

/** The mean free path of the stochastic method, in diameters. */
const freePath = (packing: number, coefficient: number): number =>
  Math.PI / 4 / Math.SQRT2 / coefficient / packing;

/** Infinite where nothing moves or pulls. */
export function sampledDt(gas: Gas, driving: Driving, cells: Cells): number {
  const flight = (freePath(gas.packing, cells.coefficient) * gas.meanDiameter) / Math.sqrt(Math.PI / 2);
  const hazardPerTravel =
    (cells.coefficient * Math.sqrt(Math.PI) * gas.meanDiameter) / cells.size / cells.size;
  // A large disc collides more often than the mean one.
  const busier = Math.min(MOST_BUSIER, (1 + cells.largestDiameter / gas.meanDiameter) / 2);
  const travel = Math.min(
    (MOST_SAMPLED * flight) / Math.max(busier, driving.inelastic ? 2 : 1),
    LONGEST_CELL_TRAVEL * cells.size,
    cells.isClassic ? MOST_HAZARD / hazardPerTravel : Infinity,
  );
  return Math.min(
    covering(travel, typicalSpeed(gas), driving),
    cells.hasObstacles ? grazingDt(gas, driving) : Infinity,
  );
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
