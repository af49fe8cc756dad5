import { describe, expect, test } from 'vitest';
import { BACKENDS, presets, theory } from '../../src/node.js';
import { measureAfter, open, outcomeOf } from '../support/simulations.js';

const method = 'stochastic';
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

async function after(scene, time, options = { method }) {
  const simulation = await open(scene, options);
  await simulation.advance(time);
  return { ...(await simulation.measure()), ...(await simulation.read()) };
}

/** With no step given, and over 60,000 collisions. A fill starts with no overlaps, so at first too few discs share a cell. */
async function gasAt(packing, settings = {}) {
  const right = theory.collisionRate(packing, 1);
  const scene = { ...presets.gas({ count: 5000, packing }), dt: undefined, ...settings };
  const simulation = await open(scene, { method });
  await simulation.advance(8);
  await simulation.resetAverages();
  await simulation.advance(24 / right);
  const end = await simulation.measure();
  return { ...end, ratio: end.collisionRate / right };
}

describe('at its defaults', () => {
  test.each([0.0001, 0.002, 0.016, 0.05])(
    'a gas at packing %s collides as real discs do, with no warning',
    async (packing) => {
      const { ratio, warnings } = await gasAt(packing);
      expect(Math.abs(ratio - 1)).toBeLessThan(0.02);
      expect(warnings).toEqual([]);
    },
  );

  test.each([0.1, 0.3, 0.5])(
    'so does one at packing %s, with one note of what is missing',
    async (packing) => {
      const end = await gasAt(packing);
      expect(Math.abs(end.ratio - 1)).toBeLessThan(0.02);
      expect(codesOf(end)).toEqual(['dense-gas']);
    },
  );

  test('a few large discs among small ones leave the rate that of the grid', async () => {
    const box = { width: 300, height: 300, x: 'periodic', y: 'periodic' };
    const scene = { box, fill: [{ count: 1500 }, { count: 10, radius: 8, mass: 50 }] };
    const [sampled, exact] = [await after(scene, 3000), await after(scene, 600, { method: 'grid' })];
    expect(Math.abs(sampled.collisionRate / exact.collisionRate - 1)).toBeLessThan(0.025);
  });

  test('a fast disc in a narrow periodic channel keeps the energy', async () => {
    const box = { width: 4, height: 400, x: 'periodic' };
    const scene = { box, discs: [{ x: 2, y: 200, vx: 60 }], fill: [{ count: 40, temperature: 0.01 }] };
    const [start, end] = [await after(scene, 0), await after(scene, 20)];
    expect(end.collisions).toBeGreaterThan(10);
    expect(end.kineticEnergy / start.kineticEnergy).toBeCloseTo(1, 3);
  });

  test('a dense clump in an empty box gets that note too', async () => {
    const fill = [{ count: 2000, region: [0, 0, 70, 70] }];
    expect(codesOf(await after({ box: { width: 700, height: 700 }, fill }, 1))).toEqual(['dense-gas']);
  });
});

test('the classic coefficient of 7.5 collides 3.75 times as often as a dilute gas', async () => {
  const { ratio } = await gasAt(0.002, { stochastic: { coefficient: 7.5 } });
  expect(Math.abs(ratio / 3.75 - 1)).toBeLessThan(0.02);
});

describe('discs do not collide through', () => {
  const box = { width: 100, height: 100 };
  const halves = [
    { count: 250, region: [0, 0, 46, 100], temperature: 4 },
    { count: 250, region: [48, 0, 100, 100], temperature: 1, type: 1 },
  ];
  const middle = [
    { count: 100, region: [35, 35, 65, 65], temperature: 4 },
    { count: 100, region: [0, 0, 100, 20], temperature: 1, type: 1 },
  ];
  const beads = Array.from({ length: 101 }, (_, y) => ({ circle: [47, y], radius: 0.6 }));

  test.each([
    ['a segment', halves, [{ segment: [47, 0, 47, 100] }]],
    ['the joints of a polyline', halves, [{ polyline: beads.flatMap((_, y) => [46.8 + 0.4 * (y % 2), y]) }]],
    ['a row of circles', halves, beads],
    ['a segment that moves', halves, [{ segment: [47, -30, 47, 110], velocity: [0, 0.3] }]],
    ['a ring', middle, [{ circle: [50, 50], radius: 27, inside: true }]],
  ])('%s', async (_, fill, obstacles) => {
    const { vx, vy, type, collisions } = await after({ box, fill, obstacles }, 60);
    const energies = [0, 0];
    type.forEach((one, i) => (energies[one] += (vx[i] ** 2 + vy[i] ** 2) / 2 / fill[one].count));
    expect(energies).toEqual([expect.closeTo(4, 2), expect.closeTo(1, 2)]);
    expect(collisions).toBeGreaterThan(500);
  });
});

test.each([
  ['thin walls', { obstacles: [1, 2, 3, 4].map((k) => ({ segment: [140 * k + 7, -1, 140 * k + 7, 701] })) }],
  [
    'moving obstacles',
    {
      obstacles: [1, 2, 3, 4].map((k) => ({
        segment: [140 * k + 7, -99, 140 * k + 7, 799],
        velocity: [0, 0.1],
      })),
    },
  ],
])('cells that %s cut keep the rate', async (_, settings) => {
  const scene = {
    box: { width: 700, height: 700 },
    fill: [{ count: 10_000 }],
    dt: 0.12,
    stochastic: { cellSize: 46 },
  };
  const [cut, whole] = [await after({ ...scene, ...settings }, 100), await after(scene, 100)];
  expect(Math.abs(cut.collisionRate / whole.collisionRate - 1)).toBeLessThan(0.025);
});

test('cells that are cut are alike on all back ends, crowded ones too', { tags: 'soak' }, async () => {
  const scene = {
    box: { width: 40, height: 30, x: 'periodic' },
    dt: 0.05,
    fill: [{ count: 600, radius: [0.3, 0.5] }],
    walls: { top: { velocity: -1 } },
    obstacles: [
      { polyline: [2, 3, 16, 4, 22, 14], radius: 0.1 },
      { segment: [10, 18, 25, 18], spin: 0.2 },
      { circle: [36, 10], radius: 6, inside: true },
    ],
    stochastic: { cellSize: 10 },
  };
  const [first, ...others] = await Promise.all(
    BACKENDS.map((backend) => measureAfter(scene, 40, { backend, method })),
  );
  expect(first.collisions).toBeGreaterThan(500);
  for (const other of others) expect(outcomeOf(other)).toEqual(outcomeOf(first));
});
