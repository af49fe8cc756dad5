// Changes of speed that are smaller than one whole unit must still add up.
import { expect, test } from 'vitest';
import { after, relativeError, times } from './support.js';

const periodic = { width: 30, height: 30, x: 'periodic', y: 'periodic' };

// Each pair collides once, in a step of its own.
test.each([0.03, 0.1, 0.3, 1])('discs a million times as heavy recoil from a speed of %s', async (speed) => {
  const pairs = 1000;
  const discs = times(pairs, (k) => [
    { x: 15, y: 2 * k + 1, mass: 1e6 },
    { x: 14 - (k * speed) / 100, y: 2 * k + 1, vx: speed },
  ]).flat();
  const scene = { box: { width: 30, height: 2 * pairs }, dt: 0.01, discs };
  const { momentum, collisions } = await after(scene, pairs + 20);
  expect(collisions).toBe(pairs);
  // One unit of a heavy disc's speed is a momentum of 2.5. Rounding to the nearest would err in every pair alike.
  expect(Math.abs(momentum[0] - pairs * speed)).toBeLessThan(4 * 2.5);
});

test.each([
  [1e-5, 1],
  [0.01, 1e-3],
  [0.01, -1e-3],
])('a damping of %s slows a speed of %s as it should', async (damping, vx) => {
  const { vx: end } = await after({ box: periodic, dt: 0.01, damping, discs: [{ x: 1, y: 1, vx }] }, 10_000);
  expect(relativeError(vx - end[0], vx * (1 - Math.exp(-100 * damping)))).toBeLessThan(0.02);
});
