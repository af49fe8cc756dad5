// Whole numbers hold only so much, so a run that outgrows them goes on in others.
import { describe, expect, test } from 'vitest';
import { BACKENDS, open, outcomeOf } from '../support/simulations.js';

const ring = { width: 30, height: 30, x: 'periodic', y: 'periodic' };
const closeTo = (value, share = 1e-4) =>
  expect.toSatisfy((got) => Math.abs(got - value) <= share * Math.abs(value));

describe.each([undefined, 0.01])('with dt %s', (dt) => {
  test.each([
    ['fast', { vx: 3e4 }],
    ['tiny', { radius: 1e-4 }],
    ['huge', { radius: 300 }],
    ['heavy', { mass: 1e6 }],
    ['light', { mass: 1e-6 }],
  ])('a %s disc can be added, and the others keep their state', async (_, traits) => {
    const simulation = await open({
      box: { width: 1000, height: 1000 },
      dt,
      fill: [{ count: 20, region: [0, 0, 9, 9] }],
    });
    await simulation.step(40);
    const before = await simulation.read();
    await simulation.add([{ x: 600, y: 600, ...traits }]);
    const after = await simulation.read();
    for (const [name, value] of Object.entries(traits)) expect(after[name][20]).toEqual(closeTo(value, 0.01));
    for (const name of ['x', 'y', 'vx', 'vy', 'radius', 'mass'])
      before[name].forEach((value, i) => expect(after[name][i]).toBeCloseTo(value, 2));
  });

  test('discs that have gone do not limit those that come', async () => {
    const simulation = await open({
      box: { width: 1e3, height: 1e3 },
      dt,
      discs: [{ x: 5, y: 5, mass: 1e-9, radius: 1e-4 }],
    });
    await simulation.remove([0]);
    await simulation.add([{ x: 500, y: 500, mass: 1e9, radius: 400, vx: 1 }]);
    await simulation.step(3);
    expect(await simulation.measure()).toMatchObject({ kineticEnergy: closeTo(5e8), warnings: [] });
  });

  test('a fall without end keeps its speed right', async () => {
    const simulation = await open({
      box: { width: 30, height: 1e5, y: 'periodic' },
      dt,
      gravity: [0, -100],
      discs: [{ x: 1, y: 1 }],
    });
    await simulation.advance(dt ? 300 : 1);
    expect((await simulation.read()).vy[0]).toEqual(closeTo(-100 * simulation.settings.time));
  });

  test('a disc that has slowed a million times still has its speed right', async () => {
    const simulation = await open({ box: ring, dt, damping: 0.2, discs: [{ x: 1, y: 1, vx: 1 }] });
    await simulation.advance(69);
    expect((await simulation.read()).vx[0]).toEqual(closeTo(Math.exp(-0.2 * 69), 0.01));
  });
});

test('the step lengthens again once a tiny disc has gone', async () => {
  const simulation = await open({ box: ring, fill: [{ count: 200 }] });
  const { dt } = simulation.settings;
  await simulation.remove(await simulation.add([{ x: 1, y: 1, radius: 0.01 }]));
  await simulation.step(400);
  expect(simulation.settings.dt).toEqual(closeTo(dt, 0.2));
});

test('hits, means and displacements go on across other scales', async () => {
  const scene = {
    box: { width: 100, height: 10 },
    obstacles: [{ circle: [11, 5], radius: 0.5 }],
    discs: [{ x: 5, y: 5, vx: 1, mass: 2 }],
  };
  const simulation = await open(scene, { hits: { minImpulse: 3 } });
  await simulation.advance(7);
  await simulation.remove(await simulation.add([{ x: 50, y: 5, radius: 1e-3, mass: 1e5, vy: 1e4 }]));
  await simulation.advance(9);
  const [hits, { obstacleForces, wallPressure }] = [await simulation.hits(), await simulation.measure()];
  expect([[...hits.x], [...hits.impulse]]).toEqual([
    [closeTo(10.5), expect.closeTo(0)],
    [closeTo(4, 0.01), closeTo(4, 0.01)],
  ]);
  expect([obstacleForces[0][0], wallPressure.left]).toEqual([
    closeTo(4 / 16, 0.01),
    closeTo(4 / 16 / 10, 0.01),
  ]);
  expect((await simulation.displacement()).drift[0]).toEqual(closeTo(-3, 0.01));
});

test.each([{}, { friction: 0.3, restitution: 0.5 }])(
  'all back ends tune a run of %j alike, in batches of any size',
  async (settings) => {
    const events = [
      { step: 70, add: [{ x: 1, y: 1, radius: 0.05, vx: 80, mass: 1e-3 }] },
      { step: 140, set: { gravity: [0, -30] }, remove: [150] },
    ];
    const scene = {
      box: { width: 25, height: 25 },
      fill: [{ count: 150 }],
      walls: { right: { velocity: -0.3 } },
      events,
      ...settings,
    };
    const outcomes = [];
    for (const [k, backend] of ['reference', ...BACKENDS].entries()) {
      const simulation = await open(scene, { backend });
      for (let step = 0, batch = [1, 32, 320][k]; step < 320; step += batch) await simulation.step(batch);
      outcomes.push(outcomeOf(await simulation.measure()));
    }
    expect(outcomes.slice(1)).toEqual([outcomes[0], outcomes[0]]);
  },
);
