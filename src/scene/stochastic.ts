// The defaults of the stochastic method: its coefficient, its cell and its step.
import { clamp } from '../core/arithmetic.js';
import type { Box } from '../core/box.js';
import type { Census } from '../core/discs.js';
import type { Setup } from '../physics/parameters.js';
import { collisionsPerDiameter, type Driving, type Gas } from '../physics/step-size.js';
import { sampledDt, suitableCell } from '../physics/stochastic/step-size.js';
import type { Surroundings } from './schema.js';

export type Coefficient = number | 'kinetic';

export const DEFAULT_COEFFICIENT: Coefficient = 'kinetic';
/** In mean diameters. */
const LEAST_CELL = 4;
/** Above this packing the least cell grows: "kinetic" would be misled by the noise in its count of the discs around. */
const CROWDED = 0.3;

/** The stochastic coefficient as a number: "kinetic" gives the collision rate of real discs. */
export const coefficientAt = (coefficient: number | 'kinetic', packing: number): number =>
  coefficient === 'kinetic'
    ? (collisionsPerDiameter(packing) * Math.sqrt(Math.PI)) / 4 / packing
    : coefficient;

/** In whole units. */
export function defaultCell(box: Box, census: Census, packing: number, coefficient: Coefficient): number {
  const diameter = 2 * census.meanRadius;
  const least = LEAST_CELL * (coefficient === 'kinetic' ? clamp(packing / CROWDED, 1, 2) : 1);
  // At least eight cells along the longer side, so that a flow across the box is resolved.
  const most = Math.max(box.x.size, box.y.size) / diameter / 8;
  const suitable = suitableCell(packing, coefficientAt(coefficient, packing));
  return Math.max(least, Math.min(most, suitable)) * diameter;
}

interface Sampled {
  census: Census;
  setup: Pick<Setup, 'box' | 'cellSize'>;
  coefficient: Coefficient;
  conditions: Surroundings;
}

/** In the user's units, as `gas` and `driving` are. */
export function stochasticDt(
  { setup, census, coefficient, conditions }: Sampled,
  perLength: number,
  gas: Gas,
  driving: Driving,
): number {
  const sampled = sampledDt(gas, driving, {
    size: Math.min(setup.cellSize, setup.box.x.size, setup.box.y.size) / perLength,
    largestDiameter: (2 * census.largestRadius) / perLength,
    coefficient: coefficientAt(coefficient, gas.packing),
    isClassic: coefficient !== 'kinetic',
    hasObstacles: conditions.obstacles.length > 0,
  });
  // No disc can be followed round a periodic box within a step, and collisions may yet speed it up.
  const period = Math.min(
    ...[setup.box.x, setup.box.y].map(({ size, periodic }) => (periodic ? size : Infinity)),
  );
  return Math.min(sampled, period / perLength / 3 / gas.fastest);
}
