import { describe, expect, test } from 'vitest';
import { verify } from '../../src/node.js';
import { after, film, relativeError, simulate, times } from './support.js';

const box = { width: 40, height: 40 };

describe('a force', () => {
  const forces = [{ at: [20, 20], radius: 10, strength: 2 }];

  test('falls linearly from its strength to nothing at its radius, whatever the mass', async () => {
    const discs = [
      { x: 22.5, y: 20 },
      { x: 17, y: 16, mass: 50 },
      { x: 20, y: 31 },
      { x: 28, y: 28 },
    ];
    const { vx, vy } = await after({ box, dt: 0.01, forces, discs }, 1);
    // A whole unit of speed is about 1e-6 here.
    const closeTo = (values) => values.map((value) => expect.closeTo(value, 5));
    expect([...vx]).toEqual(closeTo([0.015, -0.006, 0, 0]));
    expect([...vy]).toEqual(closeTo([0, -0.008, 0, 0]));
  });

  test('gives a disc the work that it does', async () => {
    const { kineticEnergy } = await after({ box, dt: 0.002, forces, discs: [{ x: 22, y: 20 }] }, 2500);
    expect(relativeError(kineticEnergy, (2 * 8 * 8) / 10 / 2)).toBeLessThan(1e-3);
  });

  test('reaches across a periodic edge, and adds to others', async () => {
    const pulls = [
      { at: [39, 5], radius: 4, strength: -1 },
      { at: [1, 46], radius: 2, strength: 3 },
    ];
    const torus = { ...box, x: 'periodic', y: 'periodic' };
    const { vx, vy } = await after({ box: torus, dt: 0.01, forces: pulls, discs: [{ x: 1, y: 5 }] }, 1);
    expect([vx[0], vy[0]]).toEqual([expect.closeTo(-0.005, 5), expect.closeTo(-0.015, 5)]);
  });

  test.each([3e-5, -3e-5, 1.3e-4])(
    'of strength %s, about a whole unit in a step, acts in full',
    async (strength) => {
      const weak = [{ at: [20, 20], radius: 10, strength }];
      const scene = { box, dt: 0.01, forces: weak, discs: [{ x: 25, y: 20 }] };
      const { vx, warnings } = await after(scene, 10_000);
      expect(relativeError(vx[0], (strength / 2) * 100)).toBeLessThan(0.03);
      expect(warnings).toEqual([]);
      expect((await verify(scene, { steps: 30, methods: ['grid'] })).same).toBe(true);
    },
  );
});

describe('events', () => {
  const lone = { box, dt: 0.01, discs: [{ x: 20, y: 20, vx: 1 }] };

  test('take effect before their step, in the order of their steps', async () => {
    const events = [
      { step: 13, set: { gravity: [0, 0] } },
      { step: 10, set: { gravity: [0, -2] } },
    ];
    const speeds = await simulate({ ...lone, events }, (simulation) =>
      film(simulation, 15, 1, async () => (await simulation.read()).vy[0]),
    );
    const right = [...times(10, () => 0), -0.02, -0.04, -0.06, -0.06, -0.06];
    expect(speeds).toEqual(right.map((speed) => expect.closeTo(speed, 6)));
  });

  test('that change dt keep speeds and add up the time', async () => {
    const { time, x, vx } = await after({ ...lone, events: [{ step: 100, set: { dt: 0.0025 } }] }, 500);
    expect([time, x[0], vx[0]]).toEqual([expect.closeTo(2, 9), expect.closeTo(22, 4), 1]);
  });

  test('change only the wall settings that they name, and null takes one away', async () => {
    const walls = { left: { temperature: 2, restitution: 0.5 }, top: { velocity: -0.1 } };
    const events = [{ step: 1, set: { walls: { left: { temperature: null } } } }];
    const end = await after({ ...lone, walls, events }, 2);
    expect(end.walls.left.temperature ?? null).toBeNull();
    expect(end.walls).toMatchObject({ left: { restitution: 0.5 }, top: { velocity: -0.1 } });
  });
});

describe.each(['grid', 'neighbors', 'stochastic'])('set() with %s', (method) => {
  const scene = { box, dt: 0.02, fill: [{ count: 300 }] };
  const changes = [
    { gravity: [0.1, -0.5] },
    { forces: [{ at: [10, 10], radius: 8, strength: 5 }], restitution: 0.8 },
    { obstacles: [{ circle: [20, 10], radius: 4 }, { segment: [5, 5, 15, 20] }] },
    {
      walls: {
        bottom: { temperature: 3, oscillate: { amplitude: 0.2, period: 2 } },
        right: { velocity: -1 },
      },
    },
    { dt: 0.01, obstacles: [], forces: [] },
  ];

  test('is replayed bit for bit by its events, and every change counts', async () => {
    const live = await simulate(
      scene,
      async (simulation) => {
        // Not awaited: each call still comes after the steps asked for before it.
        for (const change of changes) void Promise.all([simulation.step(37), simulation.set(change)]);
        await simulation.step(65);
        return { hash: (await simulation.measure()).hash, events: simulation.events };
      },
      method,
    );
    expect(live.events).toEqual(changes.map((set, k) => ({ step: 37 * (k + 1), set })));
    expect((await after({ ...scene, events: live.events }, 250, method)).hash).toBe(live.hash);
    for (const left of live.events) {
      const events = live.events.filter((event) => event !== left);
      expect((await after({ ...scene, events }, 250, method)).hash).not.toBe(live.hash);
    }
  });
});
