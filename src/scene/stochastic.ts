// The defaults of the stochastic method: its coefficient, its cell and its step.
import type { Box } from '../core/box.js';
import type { Census } from '../core/discs.js';
import type { Setup } from '../physics/parameters.js';
import { collisionsPerDiameter, type Driving, type Gas } from '../physics/step-size.js';
import { sampledDt, suitableCell } from '../physics/stochastic/step-size.js';
import type { Surroundings } from './schema.js';

export type Coefficient = number | 'kinetic';

export const DEFAULT_COEFFICIENT: Coefficient = 7.5;
/** In mean diameters. */
const LEAST_CELL = 4;

/** The stochastic coefficient as a number: "kinetic" gives the collision rate of real discs. */
export const coefficientAt = (coefficient: number | 'kinetic', packing: number): number =>
  coefficient === 'kinetic'
    ? (collisionsPerDiameter(packing) * Math.sqrt(Math.PI)) / 4 / packing
    : coefficient;

/** In whole units. */
export function defaultCell(box: Box, census: Census, packing: number, coefficient: Coefficient): number {
  const diameter = 2 * census.meanRadius;
  // At least eight cells along the longer side, so that a flow across the box is resolved.
  const most = Math.max(LEAST_CELL, Math.max(box.x.size, box.y.size) / diameter / 8);
  return Math.min(most, suitableCell(packing, coefficientAt(coefficient, packing))) * diameter;
}

interface Sampled {
  setup: Pick<Setup, 'box' | 'cellSize'>;
  coefficient: Coefficient;
  conditions: Surroundings;
}

/** In the user's units, as `gas` and `driving` are. */
export function stochasticDt(
  { setup, coefficient, conditions }: Sampled,
  perLength: number,
  gas: Gas,
  driving: Driving,
): number {
  return sampledDt(gas, driving, {
    size: Math.min(setup.cellSize, setup.box.x.size, setup.box.y.size) / perLength,
    coefficient: coefficientAt(coefficient, gas.packing),
    hasObstacles: conditions.obstacles.length > 0,
  });
}
