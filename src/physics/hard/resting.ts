// Inelastic discs under a load would collide infinitely often as they settle. So slow contacts rest on springs.
import { ONE } from '../../core/arithmetic.js';
import type { Box } from '../../core/box.js';
import type { Census } from '../../core/discs.js';
import type { StepParameters } from '../parameters.js';

/** Discs take this share of the area in a pile. */
const PILE_PACKING = 0.8;
/** A pile's load times the step squared, in diameters, at the default step. It then overlaps by under 1%. */
const DEFAULT_LOAD = 0.002;
/** A contact rests below the speed that the load gives in this many steps. */
const RESTING_STEPS = 8;

/** What presses the discs together, in the user's units. */
export interface Pressing {
  gravity: readonly [number, number];
  forces: { radius: number; strength: number }[];
  obstacles: unknown[];
}

/** How many rows deep the discs would lie against a wall of axis 0 (x) or 1 (y). */
export const pileRows = (box: Box, census: Census, axis: number): number =>
  census.area / PILE_PACKING / (axis === 0 ? box.y : box.x).size / (2 * census.meanRadius);

/** The acceleration that the lowest of the discs carries, if it has the mass `lowest`: gravity times rows. */
export function pileLoad(
  { gravity, forces, obstacles }: Pressing,
  box: Box,
  census: Census,
  perLength: number,
  lowest = census.lightest,
): number {
  const diameter = 2 * census.meanRadius;
  // Funnels and bins heap discs up, on a periodic axis too.
  const heap = Math.sqrt(census.count);
  const leastRows = obstacles.length > 0 ? heap : 0;
  const [alongX, alongY] = [box.x, box.y].map((axis, k) => {
    const rows = axis.periodic ? 0 : Math.max(1, pileRows(box, census, k));
    return Math.abs(gravity[k]) * Math.max(rows, leastRows);
  });
  const pulls = forces.map(
    ({ radius, strength }) => (Math.abs(strength) * Math.min((radius * perLength) / diameter, heap)) / 2,
  );
  return (Math.max(alongX, alongY, ...pulls) * census.totalMass) / census.count / lowest;
}

/** The mass that is taken to lie lowest. A few light discs do not set how all the others rest. */
export const lowestMass = (census: Census): number =>
  Math.min(census.lightMass, census.totalMass / census.count);

/** The longest step at which a pile with this load overlaps by under 1%. */
export const pileDt = (smallestDiameter: number, load: number): number =>
  Math.sqrt((DEFAULT_LOAD * smallestDiameter) / load);

/** Springs tuned for a step of `tunedDt`, in which the load adds the speed `loadSpeed`. All in whole units. */
export function springsFor(
  loadSpeed: number,
  tunedDt: number,
  dt: number,
): Pick<StepParameters, 'slop' | 'perStep' | 'springShare'> & { restingSpeed: number } {
  const restingSpeed = Math.min(2 ** 24, Math.ceil(RESTING_STEPS * loadSpeed)) | 0;
  return {
    restingSpeed,
    slop: Math.round((4 * restingSpeed * tunedDt) / ONE) | 0,
    perStep: Math.floor(ONE / tunedDt) | 0,
    springShare: Math.round((ONE * dt) / tunedDt) | 0,
  };
}
