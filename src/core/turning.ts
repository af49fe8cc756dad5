// A disc's spin is kept as the speed of its rim, and its angle as the arc that the rim has covered.
// `turn` in shaders/lib/drift.wgsl and in kernels/drift.ts are the twins.
import { scale } from './arithmetic.js';

/** 2 pi / 8, in units of ONE. */
const EIGHTH_TURN = 3294199;

export const circumference = (radius: number): number => scale(8 * radius, EIGHTH_TURN);

/** The same place on the rim, from 0 up to the circumference. */
export function withinTurn(arc: number, radius: number): number {
  const whole = circumference(radius);
  return ((arc % whole) + whole) % whole;
}
