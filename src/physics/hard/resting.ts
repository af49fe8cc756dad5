// The load on a pile, and the springs on which its contacts rest: see sag.ts.
import { FASTEST, ONE } from '../../core/arithmetic.js';
import type { Box } from '../../core/box.js';
import type { Census } from '../../core/discs.js';
import type { StepParameters } from '../parameters.js';

/** Discs take this share of the area in a pile. */
const PILE_PACKING = 0.8;
/** A pile's load times the step squared, in diameters, at the default step. It then overlaps by under 1%. */
const DEFAULT_LOAD = 0.002;
/** Steps of a few discs are nearly free, so their springs are as stiff as for a pile this deep. */
const LEAST_ROWS = 4;
/** The most speed that a spring gives in a step. */
const STRONGEST_SPRING = FASTEST / 4;

/** What presses the discs together, in the user's units. */
export interface Pressing {
  gravity: readonly [number, number];
  forces: { radius: number; strength: number }[];
  obstacles: unknown[];
}

/** How many rows deep the discs would lie against a wall of axis 0 (x) or 1 (y). */
export const pileRows = (box: Box, census: Census, axis: number): number =>
  census.area / PILE_PACKING / (axis === 0 ? box.y : box.x).size / (2 * census.meanRadius);

/** The greatest acceleration that gravity or one force gives. */
export const strongestPull = ({ gravity: [x, y], forces }: Pressing): number =>
  Math.max(Math.sqrt(x * x + y * y), ...forces.map(({ strength }) => Math.abs(strength)));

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
  const pulls = forces.map(({ radius, strength }) => {
    const reach = (radius * perLength) / diameter;
    const rows = Math.min(reach, heap);
    return Math.abs(strength) * rows * (1 - rows / reach / 2);
  });
  return (Math.max(alongX, alongY, ...pulls) * census.totalMass) / census.count / lowest;
}

/** The same for the lightest disc, which may also have to bear the heaviest, or its share of that if it is large. */
export function greatestLoad(pressing: Pressing, box: Box, census: Census, perLength: number): number {
  const { count, heaviest, lightest, meanRadius, largestRadius } = census;
  const load = pileLoad(pressing, box, census, perLength);
  const rows = Math.max((heaviest / lightest) * (meanRadius / largestRadius), count <= 64 ? LEAST_ROWS : 0);
  return load && Math.max(load, strongestPull(pressing) * rows);
}

/** The longest step at which a pile with this load overlaps by under 1%. */
export const pileDt = (smallestDiameter: number, load: number): number =>
  Math.sqrt((DEFAULT_LOAD * smallestDiameter) / load);

/** Springs that are as stiff as a step of `tunedDt` can bear. All in whole units. */
export function springsFor(
  { smallestRadius }: Census,
  tunedDt: number,
  { dt, fullDt }: { dt: number; fullDt: number },
): Pick<StepParameters, 'gain' | 'stiffness' | 'fullStiffness' | 'deepestSag'> {
  const perStep = ONE / tunedDt / tunedDt;
  const gain = Math.ceil(perStep * fullDt);
  return {
    gain: gain | 0,
    stiffness: Math.round((ONE * perStep * dt) / gain) | 0,
    fullStiffness: Math.round((ONE * perStep * fullDt) / gain) | 0,
    deepestSag: Math.min(2 * smallestRadius, Math.floor(STRONGEST_SPRING / gain)) | 0,
  };
}
