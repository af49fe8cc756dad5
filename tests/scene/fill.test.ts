import { describe, expect, test } from 'vitest';
import { presets } from '../../src/node.js';
import { open, pairsOf } from '../support/simulations.js';

const meanArea = (radius) => {
  const [a, b] = Array.isArray(radius) ? radius : [radius, radius];
  return (Math.PI * (a * a + a * b + b * b)) / 3;
};

describe.each(['wall', 'periodic'])(
  'in a box with %s edges, discs are placed without overlap',
  (boundary) => {
    test.each([
      [0.5, 0.05],
      [0.5, 0.4],
      [0.5, 0.6],
      [0.5, 0.88],
      [[0.49, 0.5], 0.8],
      [[0.4, 0.6], 0.75],
      [[0.05, 1], 0.75],
    ])('radius %j at packing %d', async (radius, packing) => {
      const box = { width: 60, height: 47, x: boundary, y: boundary };
      const count = Math.floor((packing * 60 * 47) / meanArea(radius));
      const simulation = await open({ box, fill: [{ count, radius }] });
      const discs = await simulation.read();
      expect(discs.x).toHaveLength(count);
      expect(await pairsOf(simulation)).toEqual([]);
      const margin = (i) => (boundary === 'wall' ? discs.radius[i] - 1e-6 : 0);
      expect(discs.x.every((x, i) => x >= margin(i) && x <= 60 - margin(i))).toBe(true);
      expect(discs.y.every((y, i) => y >= margin(i) && y <= 47 - margin(i))).toBe(true);
    });
  },
);

test.each([1, 2, 3, 7, 50])('a gas of %d discs can be built', async (count) => {
  expect(await pairsOf(await open(presets.gas({ count })))).toEqual([]);
});

test.each([[{ width: 900, height: 900, x: 'periodic', y: 'wall' }], [{ width: 8, height: 110_000 }]])(
  'a large fill repeats a tile with no overlap at the seams or the walls: %j',
  async (box) => {
    const simulation = await open({ box, fill: [{ count: 300_001 }] });
    const { y } = await simulation.read();
    expect(await pairsOf(simulation)).toEqual([]);
    expect(y.every((at) => at > 0.499 && at < box.height - 0.499)).toBe(true);
    expect(y.filter((at) => at < 0.3 * box.height).length / y.length).toBeCloseTo(0.3, 2);
  },
);

test('a thin fill is random: a beam that should lose all but 1/e of its discs does', async () => {
  const [width, height, count] = [400, 20_000, 20_000];
  const box = { width, height, y: 'periodic' };
  const { y } = await (await open({ box, fill: [{ count }] })).read();
  // A line along x passes where no centre is within a radius of it.
  const hit = new Set(y.map(Math.floor));
  expect(Math.abs(1 - hit.size / height - Math.exp(-1))).toBeLessThan(0.01);
});

test('a large thin fill does not repeat itself', async () => {
  const { x } = await (await open({ box: { width: 9000, height: 9000 }, fill: [{ count: 300_000 }] })).read();
  expect(new Set(x).size / x.length).toBeGreaterThan(0.99);
});

test.each([97, 500, 1000, 1009])('a gas of %d discs at packing 0.8 is a perfect crystal', async (count) => {
  const simulation = await open(presets.gas({ count, packing: 0.8 }));
  await simulation.advance(1);
  await simulation.resetAverages();
  await simulation.advance(4);
  const { compressibility, packing, warnings } = await simulation.measure();
  expect([packing, warnings]).toEqual([expect.closeTo(0.8, 4), []]);
  expect(Math.abs(compressibility / 17 - 1)).toBeLessThan(0.025);
});

test('a fill has exactly its temperature about its mean velocity', async () => {
  const fill = [{ count: 500, radius: [0.3, 0.6], density: 2, temperature: 3, velocity: [1, -2] }];
  const simulation = await open({ box: { width: 60, height: 60 }, fill });
  const { mass, radius } = await simulation.read();
  const { temperature, momentum } = await simulation.measure();
  const total = mass.reduce((sum, m) => sum + m);
  expect(temperature).toBeCloseTo(3, 5);
  expect(momentum[0] / total).toBeCloseTo(1, 6);
  expect(momentum[1] / total).toBeCloseTo(-2, 6);
  expect(mass[0]).toBeCloseTo(2 * Math.PI * radius[0] ** 2, 4);
});

test('fills keep to their regions, clear of listed discs, obstacles and each other', async () => {
  const simulation = await open({
    box: { width: 60, height: 40, origin: [-10, 5], x: 'periodic' },
    discs: [{ x: -10, y: 25, radius: 6 }],
    obstacles: [
      { circle: [35, 25], radius: 5 },
      { segment: [0, 10, 40, 12], radius: 0.5 },
    ],
    fill: [
      { count: 500, region: [-10, 5, 20, 45], type: 1 },
      { count: 400, region: [-10, 5, 20, 45], mass: 10, type: 2 },
      { count: 600, region: [20, 5, 50, 45], radius: [0.4, 0.6], type: 3 },
      { count: 5, radius: 2, type: 4 },
    ],
  });
  const { x, y, radius, type } = await simulation.read();
  expect(await pairsOf(simulation)).toEqual([]);
  expect([0, 1, 501, 901, 1501].map((id) => type[id])).toEqual([0, 1, 2, 3, 4]);
  expect(
    x.every((at, i) => (type[i] === 3 ? at > 20 : type[i] === 1 || type[i] === 2 ? at < 20 : true)),
  ).toBe(true);
  expect(x.every((at, i) => Math.hypot(at - 35, y[i] - 25) >= 5 + radius[i])).toBe(true);
});

test.each([0.3, 0.8])('ids say nothing about places at packing %d', async (packing) => {
  const { y } = await (await open(presets.gas({ count: 2000, packing }))).read();
  const rises = y.filter((at, i) => i > 0 && at > y[i - 1]).length;
  expect(rises / 2000).toBeCloseTo(0.5, 1);
});

test('the seed decides the scene', async () => {
  const hashOf = async (seed) => (await (await open(presets.gas({ count: 50, seed }))).measure()).hash;
  expect(await hashOf(7)).toBe(await hashOf(7));
  expect(await hashOf(7)).not.toBe(await hashOf(8));
});

test.each([0.5, [0.4, 0.6]])(
  'millions of discs of radius %s that cannot fit are refused before any is made',
  async (radius) => {
    const before = process.memoryUsage().arrayBuffers;
    const scene = { box: { width: 3600, height: 3600 }, fill: [{ count: 16e6, radius }] };
    await expect(open(scene)).rejects.toThrow(
      /16,000,000 discs of fill\[0\] do not fit: they would cover 9[78]/,
    );
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(16e6);
  },
);
