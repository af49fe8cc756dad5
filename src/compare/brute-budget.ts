import { summarise } from '../backends/gpu/device.js';
import { grouped } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';

/** Checks that take about half a minute. A software adapter is as slow as the reference, and `gpu` is a laptop's. */
const CHECKS = { reference: 6e9, cpu: 6e10, gpu: 1e12 };

/** How many steps of brute force can be had in well under a minute. */
export function affordableBruteSteps(count: number, on: GPUDevice | 'cpu' | 'reference'): number {
  if (count > LIMITS.bruteDiscs) return 0;
  const budget =
    CHECKS[typeof on === 'string' ? on : summarise(on.adapterInfo).software ? 'reference' : 'gpu'];
  return Math.floor(budget / Math.max(1, (count * (count - 1)) / 2));
}

export const bruteTooSlow = (count: number, steps: number): string =>
  `brute force would take minutes or more for ${grouped(steps)} steps of ${grouped(count)} discs`;
