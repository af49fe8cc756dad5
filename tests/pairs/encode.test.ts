import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { findPairs } from '../../src/node.js';
import { EXACT_METHODS, wrongDevice } from '../support/simulations.js';
import {
  awkward,
  cloud,
  encoded,
  exactPairs,
  finderFor,
  listed,
  outputFor,
  readPairs,
  uploaded,
} from './support.js';

const onGpu = (options = {}) => finderFor({ backend: 'gpu', ...options });
const whole = (pairs) => ({ pairs, missing: 0, skipped: 0 });

test('every method writes just the pairs of the definition, frame after frame', () =>
  fc.assert(
    fc.asyncProperty(awkward(Math.fround), async ({ frames, options }) => {
      const right = frames.map((points) => whole(exactPairs(points, options)));
      for (const method of EXACT_METHODS) {
        const finder = await onGpu({ ...options, method });
        expect(await Promise.all(frames.map((points) => encoded(finder, points)))).toEqual(right);
      }
    }),
    { seed: 15, numRuns: 25, endOnFailure: true },
  ));

test('the smallest float decides between touching and overlapping', async () => {
  const points = { x: [0, 3, 2 ** -149], y: [0, 4, 0], radius: 2.5 };
  expect(await encoded(await onGpu(), points)).toEqual(whole(['0 2', '1 2']));
});

test.each(EXACT_METHODS)(
  '%s equals the CPU on thousands of points, with a large one first',
  async (method) => {
    const points = { ...cloud(4500, 100), radius: Array.from({ length: 4500 }, (_, k) => (k ? 0.5 : 30)) };
    const { pairs } = await encoded(await onGpu({ method }), points, 9000);
    expect(pairs.join()).toBe(listed(await findPairs(points)).join());
  },
);

test('it equals the CPU where each scan takes two dispatches, also once the count has fallen', async () => {
  const finder = await onGpu({ distance: 1 });
  for (const points of [cloud(17_000, 300), cloud(300, 20)]) {
    const { pairs } = await encoded(finder, points, 9000);
    expect(pairs.join()).toBe(listed(await findPairs(points, { distance: 1 })).join());
  }
});

test('a full buffer holds all pairs of the first points, and says how many are missing', async () => {
  const [finder, points] = [await onGpu(), { x: [0, 0, 0, 0], y: [0, 0, 0, 0], radius: 1 }];
  const all = exactPairs(points);
  for (const [room, count] of [
    [2, 0],
    [3, 3],
    [4, 3],
    [5, 5],
    [6, 6],
  ])
    expect(await encoded(finder, points, room)).toEqual({
      ...whole(all.slice(0, count)),
      missing: 6 - count,
    });
});

test('points with unusable numbers are skipped and counted', async () => {
  const points = { x: [0, NaN, 0, 0, 2e18, 1], y: [0, 0, Infinity, 0, 0, 0], radius: [1, 1, 1, -1, 1, -0] };
  expect(await encoded(await onGpu({ distance: 1 }), points)).toEqual({
    pairs: ['0 5'],
    missing: 0,
    skipped: 4,
  });
});

test('one encoder takes several searches, and a discarded one counts for nothing', async () => {
  const finder = await onGpu({ method: 'neighbors', distance: 1 });
  const { device } = finder;
  const sets = [cloud(20, 4), cloud(0, 1), cloud(90, 9), cloud(20, 4, 2)];
  finder.encode(device.createCommandEncoder(), uploaded(device, sets[0]), outputFor(device, 1));
  const [encoder, outputs] = [device.createCommandEncoder(), sets.map(() => outputFor(device, 500))];
  sets.forEach((points, k) => finder.encode(encoder, uploaded(device, points), outputs[k]));
  device.queue.submit([encoder.finish()]);
  for (const [k, points] of sets.entries()) {
    const right = whole(exactPairs(points, { distance: 1 }));
    expect(await readPairs(device, outputs[k], device.createCommandEncoder())).toEqual(right);
  }
});

test('bad arguments get one sentence, and leave the encoder fit for use', async () => {
  const [finder, onCpu, tooFar] = [await onGpu(), await finderFor(), await onGpu({ distance: 1e30 })];
  const { device } = finder;
  const [encoder, output] = [device.createCommandEncoder(), outputFor(device, 1)];
  const points = uploaded(device, { x: [0, 1], y: [0, 0], radius: 1 });
  const refusal = (change, pairs = output) =>
    expect(() => finder.encode(encoder, { ...points, ...change }, pairs));
  refusal({ count: 9 }).toThrow(/positions.*108/);
  refusal({ positions: [0, 0] }).toThrow(/positions.*GPUBuffer/);
  refusal({ radii: -1 }).toThrow(/radii.*-1/);
  refusal({ radius: 1 }).toThrow(/"radius".*"radii"/);
  refusal({}, outputFor(device, 0)).toThrow(/pairs.*24/);
  refusal({}, points.positions.buffer).toThrow(/pairs.*points/);
  expect(() => onCpu.encode(encoder, points, output)).toThrow(/encode.*GPU/);
  expect(() => tooFar.encode(encoder, points, output)).toThrow(/distance.*1e\+18/);
  finder.encode(encoder, points, output);
  expect(await readPairs(device, output, encoder)).toEqual(whole(['0 1']));
});

test('a device that gets close calls wrong is named in a warning, and a lost one in an error', async () => {
  expect((await onGpu()).warnings).toEqual([]);
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const finder = await onGpu({ device: await wrongDevice('carry < 0', 'carry >= 0'), backend: 'gpu' });
  expect(finder.warnings).toMatchObject([{ code: 'inexact-device' }]);
  expect(warn).toHaveBeenCalledOnce();
  expect((await onGpu({ device: finder.device, backend: 'auto' })).backend).toBe('cpu');
  warn.mockRestore();
  finder.device.destroy();
  await expect(finder.find(cloud(9, 3))).rejects.toMatchObject({ code: 'device-lost' });
});
