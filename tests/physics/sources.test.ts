import { describe, expect, test } from 'vitest';
import { BACKENDS } from '../../src/node.js';
import { measureAfter, open, outcomeOf } from '../support/simulations.js';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

async function after(scene, time, options) {
  const simulation = await open(scene, options);
  await simulation.advance(time);
  return { ...(await simulation.measure()), ...(await simulation.read()) };
}

/** Each disc as it was after the step that made it. */
async function births(scene, steps) {
  const simulation = await open(scene);
  const born = new Map();
  for (let step = 0; step < steps; step++) {
    await simulation.step(1);
    const { id, vx, vy, radius, mass } = await simulation.read();
    id.forEach(
      (one, i) => born.has(one) || born.set(one, { vx: vx[i], vy: vy[i], radius: radius[i], mass: mass[i] }),
    );
  }
  return { discs: [...born.values()], ...(await simulation.measure()) };
}

describe('a crowded source', () => {
  const pouring = (emitter) => ({
    box: { width: 20, height: 30 },
    gravity: [0, -1],
    walls: { bottom: { open: true } },
    emitters: [{ region: [2, 24, 18, 28], rate: 20, radius: [0.2, 1], temperature: 0, ...emitter }],
  });

  test('keeps its range of sizes', async () => {
    const end = await after(pouring(), 50);
    expect(mean(end.radius)).toBeCloseTo(0.6, 1);
    expect([Math.min(...end.radius) < 0.25, Math.max(...end.radius) > 0.95]).toEqual([true, true]);
    expect(codesOf(end)).toEqual(['source-behind']);
  });

  test('gives light and heavy discs its temperature', async () => {
    const scene = pouring({
      region: [0, 0, 20, 8],
      rate: 400,
      density: 2,
      temperature: 3,
      velocity: [0, -4],
    });
    const { discs, warnings } = await births({ ...scene, dt: 0.01 }, 1500);
    const temperatureOf = (some) =>
      mean(some.map(({ vx, vy, mass }) => (mass * (vx ** 2 + (vy + 4) ** 2)) / 2));
    expect(codesOf({ warnings })).toContain('source-behind');
    expect(mean(discs.map(({ radius }) => radius))).toBeCloseTo(0.6, 2);
    for (const isSmall of [true, false])
      expect(
        Math.abs(temperatureOf(discs.filter(({ radius }) => radius < 0.6 === isSmall)) / 3 - 1),
      ).toBeLessThan(0.2);
  });

  test('keeps the sizes and speeds of an inflow', async () => {
    const walls = { left: { inflow: { density: 0.35, radius: [0.3, 0.7] } }, right: { open: true } };
    const { discs } = await births({ box: { width: 6, height: 600, y: 'periodic' }, dt: 0.1, walls }, 300);
    expect(discs.length).toBeGreaterThan(3000);
    expect(mean(discs.map(({ radius }) => radius))).toBeCloseTo(0.5, 2);
    expect(mean(discs.map(({ vx }) => vx)) / Math.sqrt(Math.PI / 2)).toBeCloseTo(1, 1);
  });

  test('still tells at its limit that it fell behind', async () => {
    const end = await after(pouring({ limit: 60 }), 40);
    expect([end.added, codesOf(end)]).toEqual([60, ['source-behind']]);
    expect(end.warnings[0].message).toContain('its limit of 60');
  });
});

test('an emitter that lies on a wall makes discs that are wider than it', async () => {
  const emitters = [{ region: [0, 0, 40, 1], rate: 2, radius: [0.3, 0.8], velocity: [0, 3], limit: 10 }];
  expect(await after({ box: { width: 40, height: 40 }, emitters }, 6)).toMatchObject({
    count: 10,
    warnings: [],
  });
});

describe.each([
  ['hard', {}, 'grid'],
  ['soft', { contact: 'soft', dt: 0.004 }, 'neighbors'],
  ['stochastic', { stochastic: { coefficient: 0 } }, 'stochastic'],
])('among %s discs', (_, settings, method) => {
  const box = { width: 60, height: 60, x: 'periodic' };
  const row = (disc) => Array.from({ length: 20 }, (_, k) => ({ x: 1 + 0.77 * k, y: 1 + 3 * k, ...disc(k) }));
  const left = async (region, discs, time) =>
    (await after({ box, sinks: [{ region }], discs, ...settings }, time, { method })).count;

  test.each([
    [40, 40.1],
    [40, 40],
    [0, 0],
    [59.99, 60],
  ])('a sink from %s to %s takes every disc that crosses it', async (x0, x1) => {
    expect(
      await left(
        [x0, 0, x1, 60],
        row(() => ({ vx: 5 })),
        12.5,
      ),
    ).toBe(0);
    expect(
      await left(
        [x0, 0, x1, 60],
        row(() => ({ vx: -5 })),
        9,
      ),
    ).toBe(0);
  });

  test('a sink leaves the discs that pass by its corner', async () => {
    const aimed = (miss) => [{ x: 10 - miss, y: 10, vx: 5, vy: 5 }];
    expect(await left([30, 0, 30.1, 30], aimed(0.002), 6)).toBe(1);
    expect(await left([30, 0, 30.1, 30], aimed(-0.002), 6)).toBe(0);
  });

  test('a sink on the floor takes the discs that bounce in it', async () => {
    const falling = row((k) => ({ x: 3 * k, y: 5 + 0.37 * k, vy: -5 }));
    expect(await left([0, 0, 60, 0.51], falling, 4)).toBe(0);
    expect(await left([0, 0, 60, 0.3], falling, 4)).toBe(20);
  });
});

test.each([
  ['hard', {}],
  ['soft', { friction: 0.3 }],
])(
  'thin sinks and a crowded emitter of %s discs are alike on all back ends',
  { tags: 'soak' },
  async (_, settings) => {
    const scene = {
      box: { width: 24, height: 16, x: 'periodic' },
      fill: [{ count: 120 }],
      emitters: [{ region: [4, 8, 12, 15], rate: 3000, radius: [0.2, 0.6], density: 1, velocity: [1, -2] }],
      sinks: [{ region: [0, 0, 0, 16] }, { region: [3, 0, 20, 0.5] }, { region: [15, 3, 20, 8] }],
      obstacles: [{ segment: [10, 8, 15, 8], radius: 0.2, spin: 0.5 }, { segment: [2, 3, 6, 4] }],
      dt: 0.02,
      ...settings,
    };
    const [first, ...others] = await Promise.all(
      BACKENDS.map((backend) => measureAfter(scene, 80, { backend })),
    );
    expect([first.added > 25, first.removed > 20]).toEqual([true, true]);
    for (const other of others) expect(outcomeOf(other)).toEqual(outcomeOf(first));
  },
);

describe('a temperature that is left out', () => {
  const speedOf = ({ vx, vy }) => Math.sqrt(mean(vx.map((v, i) => v * v + vy[i] ** 2)));
  const sand = { radius: 0.0005, mass: 0.00000139 };
  const box = { width: 0.15, height: 0.06 };

  test('moves millimetre sand ten diameters in a second', async () => {
    const fill = [{ count: 300, region: [0.06, 0, 0.09, 0.03], ...sand }];
    const start = await after({ box, gravity: [0, -9.81], restitution: 0.5, friction: 0.5, fill }, 0);
    expect([speedOf(start), start.warnings]).toEqual([expect.closeTo(0.01, 4), []]);
  });

  test('does so for emitters and inflows too', async () => {
    const emitters = [{ region: [0.01, 0.01, 0.14, 0.05], rate: 500, ...sand }];
    expect(speedOf(await after({ box, emitters }, 1))).toBeCloseTo(0.01, 3);
    // Those that cross a line have half as much energy again.
    const walls = { left: { inflow: { density: 2e5, ...sand } } };
    const { discs } = await births({ box: { width: 0.15, height: 1 }, walls, dt: 0.01 }, 50);
    expect(Math.sqrt(mean(discs.map(({ vx, vy }) => vx * vx + vy * vy)) / 1.5)).toBeCloseTo(0.01, 3);
  });

  test('is 1 for larger discs', async () => {
    const fill = [{ count: 100, radius: 0.1 }];
    expect((await after({ box: { width: 20, height: 20 }, fill }, 0)).temperature).toBeCloseTo(1, 5);
  });
});
