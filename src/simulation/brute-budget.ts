import { summarise } from '../gpu/device.js';
import { grouped } from '../model/errors.js';
import { LIMITS } from '../model/limits.js';

/** Checks that take about half a minute: in JavaScript or on a software adapter, and on a laptop's GPU. */
const SLOW_CHECKS = 6e9;
const FAST_CHECKS = 1e12;

/** How many steps of brute force can be had in well under a minute, on a device or else the CPU. */
export function affordableBruteSteps(count: number, device?: GPUDevice): number {
  if (count > LIMITS.bruteDiscs) return 0;
  const budget = device && !summarise(device.adapterInfo).software ? FAST_CHECKS : SLOW_CHECKS;
  return Math.floor(budget / Math.max(1, (count * (count - 1)) / 2));
}

export const bruteTooSlow = (count: number, steps: number): string =>
  `brute force would take minutes or more for ${grouped(steps)} steps of ${grouped(count)} discs`;
