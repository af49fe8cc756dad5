import { expect, test } from 'vitest';
// The built library, whose loops run several times as fast as under the test runner's module loader.
import { createSimulation, presets } from '../../dist/index.js';
import { open } from '../support/simulations.js';

const box = { width: 20, height: 20 };

async function after(scene, steps) {
  const simulation = await open({ box, dt: 0.01, ...scene });
  await simulation.step(steps);
  return { ...(await simulation.read()), ...(await simulation.measure()) };
}

test('equal discs meeting head on swap their velocities, and end where continuous motion would', async () => {
  const { x, vx, collisions } = await after(
    {
      discs: [
        { x: 8.003, y: 10, vx: 2 },
        { x: 11, y: 10, vx: -1 },
      ],
    },
    200,
  );
  expect([...vx, collisions]).toEqual([-1, 2, 1]);
  expect(x[0]).toBeCloseTo(8, 5);
  expect(x[1]).toBeCloseTo(13.003, 5);
});

test('unequal masses follow the textbook formula with restitution', async () => {
  const discs = [
    { x: 8, y: 10, vx: 1, mass: 3 },
    { x: 10, y: 10, radius: 0.25 },
  ];
  const { vx, momentum } = await after({ discs, restitution: 0.5 }, 200);
  expect(vx[0]).toBeCloseTo(1 - 1.5 / 4, 6);
  expect(vx[1]).toBeCloseTo((1.5 * 3) / 4, 6);
  expect(momentum[0]).toBeCloseTo(3, 5);
});

test('a glancing blow sends equal discs off at a right angle', async () => {
  const { vx, vy } = await after(
    {
      discs: [
        { x: 8, y: 10, vx: 1 },
        { x: 10, y: 10.6 },
      ],
    },
    300,
  );
  expect(vx[0] * vx[1] + vy[0] * vy[1]).toBeCloseTo(0, 5);
  expect(vy[1] / vx[1]).toBeCloseTo(0.75, 1);
});

test('a wall reflects a disc, and a periodic edge lets it through', async () => {
  const discs = [{ x: 19, y: 19, vx: 1, vy: 1 }];
  const { x, y, vx, vy, wallCollisions } = await after({ box: { ...box, x: 'periodic' }, discs }, 200);
  expect([x[0], y[0], vx[0], vy[0], wallCollisions]).toEqual([1, 18, 1, -1, 1]);
});

test('contacts resolve in the order of their ids', async () => {
  // The middle disc meets its lower-numbered partner first, and hands that one's velocity to the other.
  const row = [
    { x: 9.1, y: 10, vx: 1 },
    { x: 10, y: 10 },
    { x: 10.9, y: 10, vx: -2 },
  ];
  expect([...(await after({ discs: row }, 1)).vx]).toEqual([0, -2, 1]);
  expect([...(await after({ discs: row.toReversed() }, 1)).vx]).toEqual([0, 1, -2]);
});

test('a disc too slow to move one unit in a step still moves right on average', async () => {
  const { x } = await after({ discs: [{ x: 10, y: 10, vx: 2.5e-6 }] }, 10_000);
  expect((x[0] - 10) / 2.5e-4).toBeCloseTo(1, 2);
});

// Brute force takes twenty times as long, so it runs in scripts/sweeps.mjs.
test.each(['grid', 'neighbors', 'stochastic'])(
  'a thousand discs of gas keep their energy within 1e-4 over 10,000 steps: %s',
  async (method) => {
    const simulation = await createSimulation(presets.gas({ count: 1000 }), { method, backend: 'cpu' });
    await simulation.step(10_000);
    const { kineticEnergy, collisions } = await simulation.measure();
    expect(collisions).toBeGreaterThan(100_000);
    expect(Math.abs(kineticEnergy / 1000 - 1)).toBeLessThan(1e-4);
  },
);
