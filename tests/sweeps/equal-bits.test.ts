// Longer and larger forms of tests in tests/simulation/.
import { expect, test } from 'vitest';
import { METHODS, presets, verify } from '../../src/node.js';
import { expectGpuEqualsCpu } from '../support/simulations.js';

test.each(METHODS)('2,000 steps of gas end on the same bits: %s', async (method) => {
  const { collisions } = await expectGpuEqualsCpu(presets.gas({ count: 100 }), 2000, { method });
  expect(collisions).toBeGreaterThan(1000);
});

test.each(['grid', 'stochastic'])('two thousand discs on one point: %s', async (method) => {
  const discs = { x: new Float64Array(2000).fill(30), y: new Float64Array(2000).fill(30) };
  const heated = method === 'stochastic' ? { temperature: 1, stochastic: { cellSize: 4 } } : {};
  const scene = { box: { width: 60, height: 60 }, dt: 0.01, discs, ...heated };
  expect((await expectGpuEqualsCpu(scene, 1, { method })).checks).toBe((2000 * 1999) / 2);
});

test('verify leaves out brute force for 80,000 discs, and says so', async () => {
  const { same, runs, skipped } = await verify(presets.gas({ count: 80_000 }), { steps: 2 });
  expect([same, runs.length, skipped[0].method]).toEqual([true, 6, 'brute']);
});
