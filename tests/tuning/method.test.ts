import { expect, test } from 'vitest';
import { presets } from '../../src/node.js';
import { expectGpuEqualsCpu, measureAfter, open } from '../support/simulations.js';

const falling = {
  box: { width: 12, height: 60 },
  gravity: [0, -1],
  restitution: 0.3,
  fill: [{ count: 200 }],
};

test.each([
  ['a gas', presets.gas({ count: 500 }), 'grid'],
  ['a gas in short steps', { ...presets.gas({ count: 500 }), dt: 0.001 }, 'neighbors'],
  ['grains', { ...falling, friction: 0.5 }, 'neighbors'],
  ['a fountain', presets.fountain({ count: 500 }), 'grid'],
])('%s runs with the quicker method', async (_, scene, method) => {
  expect(await measureAfter(scene, 100)).toMatchObject({ method });
});

test('the method follows the run, with the bits of a named one, and a checkpoint goes on choosing', async () => {
  const [chosen, named] = [await open(falling), await open(falling, { method: 'grid' })];
  expect(chosen.method).toBe('grid');
  const resumed = await open(await chosen.save());
  for (const simulation of [chosen, named, resumed]) await simulation.advance(30);
  expect([chosen.method, named.method, resumed.method]).toEqual(['neighbors', 'grid', 'neighbors']);
  expect((await chosen.measure()).hash).toBe((await named.measure()).hash);
});

test('the GPU changes its method at the same step', async () => {
  const scene = { ...presets.gas({ count: 100 }), events: [{ step: 10, set: { dt: 0.001 } }] };
  expect(await expectGpuEqualsCpu(scene, 60)).toMatchObject({ method: 'neighbors' });
});

test('a source of grains makes many for each neighbour list, and as many as it is asked for', async () => {
  const emitters = [{ region: [0, 90, 400, 100], rate: 100, velocity: [0, -3] }];
  const scene = { box: { width: 400, height: 100 }, friction: 0.5, dt: 0.002, emitters };
  const { count, rebuilds, warnings } = await expectGpuEqualsCpu(scene, 640);
  expect([count, warnings]).toEqual([128, []]);
  // One where discs come, and one or two for their flight in between.
  expect(rebuilds).toBeLessThanOrEqual((3 * 640) / 32);
});
