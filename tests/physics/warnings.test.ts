import { presets } from 'jostle2d/node';
import { describe, expect, test } from 'vitest';
import { after, codesOf, gas, simulate } from './support.js';

const box = { width: 20, height: 20 };
const NUMBER = String.raw`(\d[\d.]*(?:e[+-]?\d+)?)`;

/** The value that a warning gives after `words`. */
function advised({ warnings }, code, words) {
  const { message = '' } = warnings.find((warning) => warning.code === code) ?? {};
  const advice = new RegExp(`${words} ${NUMBER}`);
  expect(message).toMatch(advice);
  return parseFloat(message.match(advice)[1]);
}

const fixOf = ({ warnings }, code) => warnings.find((warning) => warning.code === code).fix;

/** The warning comes, and is gone from the same span of time once its fix is made. */
async function expectCure(scene, steps, code) {
  const end = await after(scene, steps);
  return simulate({ ...scene, ...fixOf(end, code) }, async (simulation) => {
    await simulation.advance(end.time);
    const cured = await simulation.measure();
    expect(codesOf(cured)).toEqual([]);
    return cured;
  });
}

describe('fast-discs', () => {
  const lone = (vx) => ({
    box: { ...box, x: 'periodic' },
    dt: 0.1,
    discs: [{ x: 5, y: 5, vx }],
  });

  test.each([
    [0, 12.5],
    [10, 12.5],
  ])('after %s steps, starts at a speed of %s', async (steps, speed) => {
    expect(codesOf(await after(lone(speed - 0.1), steps))).toEqual([]);
    expect(codesOf(await after(lone(speed + 0.1), steps))).toEqual(['fast-discs']);
  });

  test('leaves a gas alone whose pressure is right', async () => {
    expect(codesOf(await after(gas(10_000, 0.3, { dt: 0.1 }), 200))).toEqual([]);
  });

  test.each([
    ['a hot gas', gas(300, 0.2, { dt: 0.4 })],
    [
      'small discs among large',
      {
        box,
        dt: 0.1,
        fill: [
          { count: 5, radius: 2 },
          { count: 50, radius: 0.1 },
        ],
      },
    ],
    ['a long fall', { box: { width: 5, height: 200 }, dt: 0.1, gravity: [0, -1], discs: [{ x: 2, y: 190 }] }],
    ['a hot wall', { box, dt: 0.05, walls: { left: { temperature: 100 } }, fill: [{ count: 50 }] }],
  ])('has a cure for %s', (_, scene) => expectCure(scene, 500, 'fast-discs'));

  test('is cleared in a live run by set() and resetAverages()', () =>
    simulate(gas(300, 0.2, { dt: 0.4 }), async (simulation) => {
      await simulation.step(100);
      await simulation.set(fixOf(await simulation.measure(), 'fast-discs'));
      await simulation.resetAverages();
      await simulation.step(500);
      expect(codesOf(await simulation.measure())).toEqual([]);
    }));
});

test.each([1e-6, 1e-10])('a step of %s, which is far too short, blurs no speed', async (dt) => {
  const end = await after(gas(100, 0.2, { dt }), 10);
  expect([end.temperature, codesOf(end)]).toEqual([expect.closeTo(1, 4), []]);
});

describe('deep-overlap', () => {
  const grains = { restitution: 0.5, fill: [{ count: 120, radius: [0.45, 0.55] }] };

  test.each([
    ['a pile', { ...grains, box: { width: 5, height: 32 }, gravity: [0, -1], dt: 0.05 }],
    [
      'a pull to one point',
      { ...grains, box, forces: [{ at: [10, 10], radius: 15, strength: -2 }], dt: 0.08 },
    ],
  ])('has a cure for %s', (_, scene) => expectCure(scene, 600, 'deep-overlap'));

  test('leaves discs alone that only start on top of each other', async () => {
    const discs = Array.from({ length: 50 }, () => ({ x: 10, y: 10, vx: 1 }));
    expect(codesOf(await after({ box, discs }, 20))).toEqual([]);
  });
});

describe('a value that rounding moves', () => {
  const codeOf = async (scene) => codesOf(await after(scene, 0));
  const disc = { x: 5, y: 5, vx: 1 };

  test.each([
    [
      'radius',
      'radii of at least',
      2e-5,
      (radius) => ({ box: { width: 1000, height: 10 }, discs: [{ ...disc, radius: radius * 1.07 }] }),
    ],
    [
      'mass',
      'multiples of',
      1.5,
      (mass) => ({ box, discs: [disc, { ...disc, x: 7, mass }, { ...disc, x: 9, mass: 1e6 }] }),
    ],
    [
      'force',
      'at least',
      1e-12,
      (strength) => ({ box, dt: 0.01, discs: [disc], forces: [{ at: [1, 1], radius: 9, strength }] }),
    ],
  ])('is named with one that stays: %s', async (_, words, value, sceneWith) => {
    const [code] = await codeOf(sceneWith(value));
    expect(code).toMatch(/round/);
    expect(await codeOf(sceneWith(advised(await after(sceneWith(value), 0), code, words)))).toEqual([]);
  });
});

test('nothing-moves comes only where nothing will', async () => {
  const still = { box, discs: [{ x: 5, y: 5 }] };
  expect(codesOf(await after(still, 5))).toEqual(['nothing-moves']);
  for (const stir of [{ temperature: 1 }, { gravity: [0, -1] }, { walls: { left: { velocity: 1 } } }])
    expect(codesOf(await after({ ...still, ...stir }, 5))).toEqual([]);
});

test('a temperature with no listed discs to take it is named', async () => {
  expect(codesOf(await after({ box, temperature: 4, fill: [{ count: 5 }] }, 0))).toEqual(['unused-option']);
});

test('a dt that is far too long is refused with a cure', async () => {
  const scene = { box, dt: 1, fill: [{ count: 5, temperature: 1e14 }] };
  const { fix } = await after(scene, 0).catch((error) => error);
  expect(codesOf(await after({ ...scene, ...fix }, 50))).toEqual([]);
});

test('coarse-step comes where a crystal would melt, and its cure lets it hold', async () => {
  const { compressibility } = await expectCure(
    presets.gas({ count: 400, packing: 0.78, dt: 0.05 }),
    300,
    'coarse-step',
  );
  expect(compressibility).toBeGreaterThan(14);
});

test('coarse-cells names a size that clears it', async () => {
  const sampled = (packing, cellSize) =>
    after(gas(2000, packing, { stochastic: { coefficient: 2, cellSize } }), 1, 'stochastic');
  const cellSize = advised(await sampled(0.002, 4), 'coarse-cells', 'cellSize to');
  expect([codesOf(await sampled(0.002, cellSize)), codesOf(await sampled(0.002))]).toEqual([[], []]);
});

test('wall-stopped outlasts new averages and a checkpoint', () => {
  const events = [{ step: 400, set: { walls: { top: { velocity: 0 } } } }];
  const scene = {
    box,
    dt: 0.1,
    discs: [{ x: 5, y: 5 }],
    walls: { top: { velocity: -1 } },
    restitution: 0,
    events,
  };
  return simulate(scene, async (simulation) => {
    await simulation.step(450);
    await simulation.resetAverages();
    await simulation.step(5);
    expect(codesOf(await simulation.measure())).toContain('wall-stopped');
    expect(codesOf(await after(await simulation.save(), 5))).toContain('wall-stopped');
  });
});

test('a wall that cannot move out of the box is named', async () => {
  const scene = { box, walls: { top: { velocity: 1 } }, fill: [{ count: 5 }] };
  expect((await after(scene, 5)).warnings).toMatchObject([
    { code: 'wall-at-edge', fix: { walls: { top: { velocity: -1 } } } },
  ]);
});

test.each([0, 1])(
  'nothing-moves does not come while overlaps push discs apart, after %s steps',
  async (steps) => {
    const discs = [5, 5.5].map((x) => ({ x, y: 5 }));
    expect(codesOf(await after({ box, discs }, steps))).toEqual([]);
  },
);

test('stochastic discs take no room, and miss no contacts', async () => {
  const end = await after(gas(500, 1.5, { dt: 0.4 }), 10, 'stochastic');
  expect(end.packing).toBeCloseTo(1.5, 3);
  expect(codesOf(end)).not.toContain('fast-discs');
});
