// Hard contacts under a load: brief ones bounce, lasting ones rest, and an overlap that was put there adds no energy.
import { describe, expect, test } from 'vitest';
import { expectGpuEqualsCpu } from '../support/simulations.js';
import { codesOf, largest, relativeError, simulate, sum, times } from './support.js';

const speedsOf = ({ vx, vy }) => vx.map((_, i) => Math.hypot(vx[i], vy[i]));
const kineticOf = (discs) => sum(speedsOf(discs).map((speed, i) => (discs.mass[i] * speed ** 2) / 2));
const energyOf = (discs, g) => kineticOf(discs) + g * sum(discs.y.map((y, i) => discs.mass[i] * y));

function deepestOverlap({ x, y, radius }) {
  let deepest = 0;
  for (let i = 0; i < x.length; i++)
    for (let j = 0; j < i; j++)
      deepest = Math.max(deepest, radius[i] + radius[j] - Math.hypot(x[i] - x[j], y[i] - y[j]));
  return deepest;
}

/** The discs after each of so many spans of time. The run must end with no warning. */
async function watch(simulation, looks, time) {
  const seen = [];
  for (let look = 0; look < looks; look++) {
    await simulation.advance(time);
    seen.push(await simulation.read());
  }
  expect(codesOf(await simulation.measure())).toEqual([]);
  return seen;
}

const film = (scene, looks, time) => simulate(scene, (simulation) => watch(simulation, looks, time), 'grid');
const endOf = async (scene, time) => (await film(scene, 1, time))[0];

describe('a slow collision keeps its restitution', () => {
  const bedTemperature = (bottom, seed = 1) =>
    simulate(
      {
        ...{ box: { width: 20, height: 30 }, gravity: [0, -9.81], restitution: 0.9, seed },
        ...{ fill: [{ count: 100 }], walls: { bottom } },
      },
      async (simulation) => {
        await simulation.advance(20);
        let total = 0;
        for (let look = 0; look < 100; look++) {
          await simulation.advance(0.37);
          total += (await simulation.measure()).temperature;
        }
        return total / 100;
      },
      'grid',
    );

  // The right values are those of a tenth of the step and less.
  test('in a heated bed', async () => {
    expect(relativeError(await bedTemperature({ temperature: 1 }), 0.51)).toBeLessThan(0.08);
  });

  test('in a shaken bed', async () => {
    // At any step, about one start in ten lands as a cold block and stays one. So the middle of three counts.
    const oscillate = { amplitude: 0.05, period: 0.3 };
    const temperatures = [];
    for (const seed of [1, 3, 4]) temperatures.push(await bedTemperature({ oscillate }, seed));
    expect(relativeError(temperatures.sort()[1], 1.03)).toBeLessThan(0.15);
  });

  test('in a nearly elastic gas under gravity', async () => {
    const scene = {
      box: { width: 20, height: 60 },
      gravity: [0, -1],
      restitution: 0.99,
      fill: [{ count: 200 }],
    };
    const kinetic = async (dt) => sum((await film({ ...scene, dt }, 20, 4)).slice(12).map(kineticOf));
    expect(relativeError(await kinetic(undefined), await kinetic(0.002))).toBeLessThan(0.2);
  });

  test.each([1, 0.01])('between discs that slide on the floor at %s', async (speed) => {
    const discs = [
      { x: 4 - speed, y: 0.5, vx: speed },
      { x: 5, y: 0.5 },
    ];
    const { vx } = await endOf(
      { box: { width: 10, height: 5 }, gravity: [0, -9.81], restitution: 0.8, discs },
      2,
    );
    expect(relativeError(vx[1] - vx[0], 0.8 * speed)).toBeLessThan(0.01);
  });
});

describe('a pile comes to rest', () => {
  const pile = { box: { width: 8, height: 14 }, gravity: [0, -1], fill: [{ count: 70, radius: [0.4, 0.5] }] };
  test.each([
    ['at restitution 0', { restitution: 0 }],
    ['at restitution 0.8', { restitution: 0.8 }],
    ['at restitution 0.95', { restitution: 0.95 }],
    [
      'in a funnel',
      { restitution: 0.6, obstacles: [{ segment: [0, 3, 4, 0.5] }, { segment: [4, 0.5, 8, 3] }] },
    ],
    [
      'in a field of force',
      { restitution: 0.5, gravity: [0, 0], forces: [{ at: [4, -2], radius: 30, strength: -1 }] },
    ],
  ])('%s', (_, more) =>
    simulate({ ...pile, ...more }, async (simulation) => {
      await simulation.advance(120);
      const [before, after] = await watch(simulation, 2, 0.1);
      const moves = before.x.map((x, i) => Math.hypot(x - after.x[i], before.y[i] - after.y[i]));
      expect(largest(moves) / 0.1).toBeLessThan(0.005);
      expect(deepestOverlap(after)).toBeLessThan(0.03);
    }),
  );
});

describe('a heavy disc rests', () => {
  const shaft = { box: { width: 1.02, height: 10 }, gravity: [0, -1], restitution: 0.5 };
  const stack = (floor, mass) => [
    { x: 0.51, y: floor + 0.5 },
    { x: 0.51, y: floor + 1.7, mass },
  ];

  test.each([10, 1000, 10_000])('on a light one, at a ratio of %s', async (mass) => {
    const { y } = await endOf({ ...shaft, discs: stack(0, mass) }, 20);
    expect(Math.abs(y[0] - 0.5) + Math.abs(y[1] - 1.5)).toBeLessThan(0.03);
  });

  test.each([0, 0.1])('on a light one on an obstacle that rises at %s', async (speed) => {
    const obstacles = [{ segment: [0, 1, 1.02, 1], ...(speed && { velocity: [0, speed] }) }];
    const { y } = await endOf({ ...shaft, obstacles, discs: stack(1, 1000) }, 10);
    expect(Math.abs(y[1] - 2.5 - 10 * speed)).toBeLessThan(0.03);
  });

  test('on a column of light ones', async () => {
    const discs = [...times(5, (k) => ({ x: 0.51, y: 0.5 + k })), { x: 0.51, y: 5.7, mass: 1000 }];
    const { y } = await endOf({ ...shaft, discs }, 20);
    expect(Math.abs(y[5] - 5.5)).toBeLessThan(0.04);
  });
});

describe('an overlap that no approach explains', () => {
  const box = { width: 10, height: 20 };

  test.each([1, 0.5])(
    'parts two falling discs and gives them no speed, at restitution %s',
    async (restitution) => {
      const discs = [
        { x: 4.8, y: 18 },
        { x: 5.2, y: 18 },
      ];
      const [soon, , , end] = await film({ box, gravity: [0, -1], restitution, discs }, 4, 1);
      expect(soon.x[1] - soon.x[0]).toBeLessThan(0.8);
      expect([end.x[1] - end.x[0], ...end.vx]).toEqual([1, 0, 0].map((right) => expect.closeTo(right, 4)));
    },
  );

  test('lifts a disc out of the floor, and no higher', async () => {
    const seen = await film({ box, gravity: [0, -1], restitution: 0.9, discs: [{ x: 5, y: 0.1 }] }, 40, 0.1);
    expect(largest(seen.map(({ y }) => y[0]))).toBeCloseTo(0.5, 2);
  });

  test('does not throw a pile in which a disc grows, or one is added', () => {
    const fill = [{ count: 80, radius: [0.4, 0.5], region: [0, 0, 10, 12], temperature: 0 }];
    return simulate({ box, gravity: [0, -1], restitution: 0.2, fill }, async (simulation) => {
      await simulation.advance(30);
      const { id, x, y } = await simulation.read();
      const buried = id.find((_, i) => Math.hypot(x[i] - 5, y[i] - 2) < 0.8);
      for (const edit of [
        () => simulation.update([{ id: buried, radius: 1 }]),
        () => simulation.add([{ x: 2, y: 2, radius: 0.8 }]),
      ]) {
        await edit();
        const seen = await watch(simulation, 150, 0.1);
        // Room for the disc raises the pile, by some 5%. Nothing may come on top of that.
        const settled = energyOf(seen.at(-1), 1);
        expect(largest(seen.map((discs) => energyOf(discs, 1)))).toBeLessThan(1.04 * settled);
        expect(largest(seen.map(kineticOf))).toBeLessThan(0.03 * settled);
        expect(deepestOverlap(seen.at(-1))).toBeLessThan(0.03);
      }
    });
  });

  test('lets fruit merge in a game', async () => {
    const scene = {
      ...{ box: { width: 400, height: 600 }, gravity: [0, -980], restitution: 0.2 },
      discs: [
        { x: 200, y: 20, radius: 20 },
        { x: 200, y: 52, radius: 12 },
      ],
      events: [{ time: 0.5, remove: [0], add: [{ x: 200, y: 25, radius: 25 }] }],
    };
    const seen = await film(scene, 90, 1 / 60);
    expect(largest(seen.map((discs) => largest(speedsOf(discs))))).toBeLessThan(20);
    expect(seen.at(-1).y[0]).toBeCloseTo(62, 0);
  });
});

test('an event may make discs inelastic and edit them at once', async () => {
  const edits = { add: [{ x: 5, y: 8 }], update: [{ id: 0, vy: -1 }] };
  const events = [{ step: 3, set: { restitution: 0.5 }, ...edits }];
  const scene = {
    box: { width: 10, height: 10 },
    gravity: [0, -1],
    discs: [{ x: 5, y: 1 }],
    dt: 0.02,
    events,
  };
  expect(await expectGpuEqualsCpu(scene, 300)).toMatchObject({ count: 2 });
});
