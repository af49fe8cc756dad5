import { describe, expect, test } from 'vitest';
import { after, codesOf, film, largest, mean, relativeError, simulate, times } from './support.js';

const box = { width: 20, height: 20 };
/** Each wall's axis, and the sign of the way towards it. */
const SIDES = [
  ['left', 'x', -1],
  ['right', 'x', 1],
  ['bottom', 'y', -1],
  ['top', 'y', 1],
];

describe.each(SIDES)('the %s wall', (side, axis, way) => {
  const [normal, tangent] = axis === 'x' ? ['vx', 'vy'] : ['vy', 'vx'];
  const hit = (settings) =>
    after(
      {
        box,
        dt: 0.01,
        walls: { [side]: settings },
        discs: [{ x: 10, y: 10, mass: 3, [normal]: 2 * way, [tangent]: 0.1 }],
      },
      700,
    );

  test('has its own restitution, and feels the impulse as pressure', async () => {
    const end = await hit({ restitution: 0.25 });
    expect([end[normal][0], end[tangent][0], end.wallCollisions]).toEqual([-0.5 * way, 0.1, 1]);
    expect(end[axis][0]).toBeCloseTo(10 + way * (9.5 - 0.5 * (7 - 4.75)), 3);
    expect(end.wallPressure).toEqual({
      left: 0,
      right: 0,
      bottom: 0,
      top: 0,
      [side]: expect.closeTo((3 * 2.5) / 7 / 20, 9),
    });
  });

  test('as a piston adds twice its speed, and takes area', async () => {
    const end = await hit({ velocity: -0.3 * way });
    expect(end[normal][0]).toBeCloseTo(-2.6 * way, 5);
    expect(end.area).toBeCloseTo(20 * (20 - 2.1), 4);
  });
});

test('a wall does not move out of the box', async () => {
  const end = await after(
    { box, dt: 0.01, walls: { right: { velocity: 1 } }, discs: [{ x: 10, y: 10, vx: 2 }] },
    700,
  );
  expect([end.faces, end.vx[0]]).toEqual([[0, 0, 20, 20], -2]);
});

test('a piston that draws back takes twice its speed', async () => {
  const events = [{ step: 500, set: { walls: { right: { velocity: 0.25 } } } }];
  const scene = {
    box,
    dt: 0.01,
    walls: { right: { velocity: -1 } },
    events,
    discs: [{ x: 5, y: 10, vx: 1 }],
  };
  expect((await after(scene, 1500)).vx[0]).toBeCloseTo(-0.5, 5);
});

test('a piston stops short of crushing the discs, and says so', async () => {
  const scene = { box, dt: 0.01, restitution: 0.5, walls: { top: { velocity: -1 } }, fill: [{ count: 100 }] };
  const end = await after(scene, 2500);
  expect(end.packing).toBeCloseTo(0.9, 2);
  expect(largest(end.y)).toBeLessThan(end.faces[3]);
  expect(codesOf(end)).toContain('wall-stopped');
});

describe('an oscillating floor', () => {
  const shaken = (amplitude) => ({
    box,
    dt: 0.002,
    restitution: 0,
    gravity: [0, -1],
    walls: { bottom: { oscillate: { amplitude, period: 2 * Math.PI } } },
    discs: [{ x: 10, y: 0.5 }],
  });
  const watch = (amplitude) =>
    simulate(shaken(amplitude), (simulation) =>
      film(simulation, 200, 25, async () => {
        const { y } = await simulation.read();
        const { time, faces } = simulation.settings;
        return { time, floor: faces[1], gap: y[0] - 0.5 - faces[1] };
      }),
    );

  test('rises from the edge of the box to twice its amplitude, along a cosine', async () => {
    for (const { time, floor } of await watch(2)) expect(floor).toBeCloseTo(2 * (1 - Math.cos(time)), 5);
  });

  test('carries a disc while it accelerates less than gravity', async () => {
    expect(largest((await watch(0.8)).map(({ gap }) => Math.abs(gap)))).toBeLessThan(1e-3);
  });

  test('throws the disc once it falls away faster than gravity', async () => {
    // It lets go where 2 cos t = -1: at height 3, with speed sqrt 3.
    const apex = largest((await watch(2)).map(({ floor, gap }) => floor + gap));
    expect(relativeError(apex, 3 + 3 / 2)).toBeLessThan(0.005);
  });
});

describe('a wall with a temperature', () => {
  const count = 20_000;
  /** The velocities of discs that have each hit it once, so far apart that they have met nothing else. */
  const bounced = (mass, wall) =>
    after(
      {
        box: { width: 3 * count, height: 10, x: 'periodic' },
        dt: 0.01,
        walls: { bottom: wall },
        discs: times(count, (k) => ({ x: 3 * k, y: 0.505, vx: 0.7, vy: -1, mass: k % 2 ? mass : 1 })),
      },
      2,
    );

  test.each([1, 16])("sends discs of mass %s off as a gas's flux would, however they came", async (mass) => {
    const { vx, vy } = await bounced(mass, { temperature: 3 });
    const scaled = (column) => column.filter((_, k) => k % 2).map((v) => v / Math.sqrt(3 / mass));
    const moments = (values) => [1, 2, 4].map((power) => mean(values.map((v) => v ** power)));
    // Gaussian along the wall, and Rayleigh away from it. The bounds are four standard errors.
    const right = [0, 1, 3, Math.sqrt(Math.PI / 2), 2, 8];
    const bounds = [0.04, 0.06, 0.4, 0.03, 0.08, 0.72];
    [...moments(scaled(vx)), ...moments(scaled(vy))].forEach((moment, k) =>
      expect(Math.abs(moment - right[k])).toBeLessThan(bounds[k]),
    );
  });

  test('adds its own velocity', async () => {
    const { vy } = await bounced(1, { temperature: 1, velocity: 2 });
    expect(Math.abs(mean(vy) - 2 - Math.sqrt(Math.PI / 2))).toBeLessThan(0.02);
  });

  test('stops discs dead at temperature 0', async () => {
    expect((await bounced(1, { temperature: 0 })).kineticEnergy).toBe(0);
  });
});
