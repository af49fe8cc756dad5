import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LIMITS, findPairs, presets } from '../../src/node.js';
import { EXACT_METHODS, open, pairsByDefinition } from '../support/simulations.js';
import { awkward, cloud, exactPairs, finderFor, listed } from './support.js';

test.each([
  [['cpu', 'reference'], 60],
  [['gpu'], 12],
])('every method on %s finds just the pairs of the definition, frame after frame', (backends, runs) =>
  fc.assert(
    fc.asyncProperty(awkward(), async ({ frames, options }) => {
      const right = frames.map((points) => exactPairs(points, options));
      for (const backend of backends) {
        for (const method of EXACT_METHODS) {
          const finder = await finderFor({ ...options, backend, method });
          expect((await Promise.all(frames.map((points) => finder.find(points)))).map(listed)).toEqual(right);
        }
      }
    }),
    { seed: 15, numRuns: runs, endOnFailure: true },
  ),
);

test.each([
  ['touching', { x: [0, 3], y: [0, 4], radius: 2.5 }, {}, []],
  ['one bit nearer', { x: [2 ** -1074, 3], y: [0, 4], radius: 2.5 }, {}, ['0 1']],
  [
    'a reach that a sum of doubles rounds away',
    { x: [0, 1], y: [0, 0], radius: 0.5 },
    { distance: 1e-40 },
    ['0 1'],
  ],
  ['on one point, with no reach', { x: [1, 1], y: [2, 2] }, {}, []],
  ['too small to square', { x: [0, 3e-300, 7e-300], y: [0, 0, 0], radius: 2e-300 }, {}, ['0 1']],
  ['at the largest size', { x: [-1e60, 1e60, 1e60], y: [0, 0, 0.5] }, { distance: 1 }, ['1 2']],
  [
    'across a seam',
    { x: [0.25, 1e15 - 0.25], y: [0, 0] },
    { distance: 1, box: { width: 10, x: 'periodic' } },
    ['0 1'],
  ],
  ['across a wall', { x: [0.25, 9.75], y: [0, 0] }, { distance: 1, box: { width: 10, height: 10 } }, []],
  ['none', { x: [], y: [] }, {}, []],
])('a close call: %s', async (_, points, options, pairs) => {
  expect(listed(await findPairs(points, options))).toEqual(pairs);
});

describe.each(['cpu', 'gpu'])('on the %s', (backend) => {
  test('a finder follows a count that changes, and lists that outgrow their room', async () => {
    const finder = await finderFor({ backend, distance: 1 });
    const giantFirst = { ...cloud(2500, 80), radius: Array.from({ length: 2500 }, (_, k) => (k ? 0 : 12)) };
    for (const points of [cloud(50, 9), cloud(300, 3), giantFirst, cloud(1, 1), cloud(30, 4)]) {
      const right = await findPairs(points, { backend: 'reference', distance: 1 });
      expect(listed(await finder.find(points)).join()).toBe(listed(right).join());
    }
  });

  test('find() copies the points at once, and its results stay as they are', async () => {
    const [finder, points] = [await finderFor({ backend }), { x: [0, 1, 5], y: [0, 0, 0], radius: 1 }];
    const first = finder.find(points);
    points.x[1] = 4;
    const second = finder.find(points);
    expect([listed(await second), listed(await first)]).toEqual([['1 2'], ['0 1']]);
  });

  test('after destroy(), pending and later calls reject', async () => {
    const finder = await finderFor({ backend });
    const pending = finder.find(cloud(9, 3));
    finder.destroy();
    await expect(pending).rejects.toMatchObject({ code: 'destroyed' });
    await expect(finder.find(cloud(9, 3))).rejects.toMatchObject({ code: 'destroyed' });
  });
});

test('a neighbour list lasts until a point has moved or grown by half of the skin', async () => {
  const finder = await finderFor({ method: 'neighbors', skin: 1 });
  const after = async (x, radius) => [listed(await finder.find({ x, y: [0, 0], radius })), finder.rebuilds];
  expect(await after([0, 2.9], 1)).toEqual([[], 1]);
  expect(await after([0.49, 2.41], 1)).toEqual([['0 1'], 1]);
  expect(await after([0, 3.5], 1)).toEqual([[], 2]);
  expect(await after([0, 3.5], [1.4, 1])).toEqual([[], 2]);
  expect(await after([0, 3.5], [2.6, 1])).toEqual([['0 1'], 3]);
});

test.each([
  [undefined, {}, /points.*undefined/],
  [[{ x: 1, y: 2 }], {}, /points.*list/],
  [{ x: [1] }, {}, /^y .*undefined/],
  [{ x: [1, 2], y: [1] }, {}, /^y .*2.*1/],
  [{ x: [1, NaN], y: [1, 2] }, {}, /^x\[1\].*NaN/],
  [{ x: [1], y: ['2'] }, {}, /^y\[0\].*"2"/],
  [{ x: [1], y: new BigInt64Array(1) }, {}, /^y\[0\]/],
  [{ x: Array(2), y: [1, 2] }, {}, /^x\[0\].*undefined/],
  [{ x: [1], y: [Infinity] }, {}, /^y\[0\].*Infinity/],
  [{ x: [1], y: [1], radius: [-1] }, {}, /^radius\[0\].*-1/],
  [{ x: [1], y: [1], radius: '1' }, {}, /^radius .*"1"/],
  [cloud(2, 1), { distance: -1 }, /^distance .*-1/],
  [cloud(2, 1), { distanse: 1 }, /distanse.*"distance"/],
  [cloud(2, 1), { method: 'stochastic' }, /^method .*"grid"/],
  [cloud(2, 1), { box: { y: 'periodic' } }, /height.*periodic/],
])('bad input %$ is refused, and named', async (points, options, cause) => {
  await expect(findPairs(points, options)).rejects.toMatchObject({
    code: 'bad-input',
    message: expect.stringMatching(cause),
  });
});

test('too many points or pairs are refused, and the finder goes on', async () => {
  const zeros = (count) => ({ x: new Uint8Array(count), y: new Uint8Array(count), radius: 1 });
  await expect(findPairs(zeros(LIMITS.bruteDiscs + 1), { method: 'brute' })).rejects.toThrow('2,097,152');
  const finder = await finderFor();
  await expect(finder.find(zeros(LIMITS.discs + 1))).rejects.toThrow('16,777,216');
  await expect(finder.find(zeros(100_000))).rejects.toThrow('67,108,864');
  expect(listed(await finder.find(zeros(2)))).toEqual(['0 1']);
});

test('pairs({ distance }) gives ids, across the periodic edges of the run', async () => {
  const start = await (await open(presets.gas({ count: 300 }))).read();
  const scene = {
    ...presets.gas({ count: 300 }),
    fill: [],
    discs: { ...start, id: start.id.map((id) => 3 * id + 1) },
  };
  const simulation = await open(scene);
  await simulation.step(5);
  const discs = await simulation.read();
  const right = pairsByDefinition(
    { ...discs, radius: discs.radius.map((radius) => radius + 0.4) },
    scene.box,
  );
  expect(right.length).toBeGreaterThan(300);
  expect(listed(await simulation.pairs({ distance: 0.8 }))).toEqual(right.map((pair) => pair.join(' ')));
  expect((await simulation.pairs({ distance: 1e60 })).i).toHaveLength((300 * 299) / 2);
  await expect(simulation.pairs({ distance: NaN })).rejects.toThrow(/^distance .*NaN/);
  expect((await simulation.measure()).warnings).toEqual([]);
});
