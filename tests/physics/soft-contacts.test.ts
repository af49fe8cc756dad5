// What a soft contact must get right with no key given: overlaps, small forces, low restitutions and joints.
import { describe, expect, test } from 'vitest';
import { expectGpuEqualsCpu, measureAfter, open, outcomeOf } from '../support/simulations.js';

const box = { width: 20, height: 20 };
const sand = { box: { width: 8, height: 30 }, gravity: [0, -1], restitution: 0.3, friction: 0.5 };

async function after(scene, time, options = {}) {
  const simulation = await open(scene, { method: 'neighbors', ...options });
  await simulation.advance(time);
  return { simulation, ...(await simulation.read()), end: await simulation.measure() };
}

/** The highest speed that any disc has in this time. */
async function topSpeed(simulation, time, looks = 40) {
  let top = 0;
  for (let look = 0; look < looks; look++) {
    await simulation.advance(time / looks);
    const { vx, vy } = await simulation.read();
    top = Math.max(top, ...vx.map((_, i) => Math.hypot(vx[i], vy[i])));
  }
  return top;
}

describe('an overlap that no approach explains', () => {
  const fruit = {
    box: { width: 400, height: 600 },
    ...{ gravity: [0, -980], restitution: 0.2, friction: 0.3 },
    discs: [
      { x: 200, y: 20, radius: 20 },
      { x: 200, y: 52, radius: 12 },
    ],
  };

  test.each([
    ['a merge', { remove: [0], add: [{ x: 200, y: 25, radius: 25 }] }, 62],
    ['a disc that grows in a contact', { update: [{ id: 0, radius: 25 }] }, 62],
    ['a disc that is moved in a contact', { update: [{ id: 1, y: 44 }] }, 52],
    ['an obstacle that is put under a disc', { set: { obstacles: [{ segment: [0, 8, 400, 8] }] } }, 60],
  ])('parts gently after %s', async (_, event, height) => {
    const { simulation } = await after({ ...fruit, events: [{ time: 0.5, ...event }] }, 0.5);
    expect(await topSpeed(simulation, 0.8)).toBeLessThan(100);
    // The default stiffness lets a load press them together by about 1%.
    expect(Math.max(...(await simulation.read()).y) / height).toBeCloseTo(0.995, 2);
    expect((await simulation.measure()).warnings).toEqual([]);
  });

  test.each([0, 0.5, 1])('parts two discs at rest, at restitution %d', async (restitution) => {
    const discs = [10, 10.7].map((x) => ({ x, y: 10 }));
    const { x, vx } = await after({ box, contact: 'soft', restitution, discs }, 100);
    expect(x[1] - x[0]).toBeGreaterThan(1);
    expect(vx[1]).toBeLessThan(0.01);
  });

  test('does not heat a gas whose discs lie at random', async () => {
    let seed = 1;
    const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
    const discs = Array.from({ length: 200 }, () => ({
      ...{ x: 20 * random(), y: 20 * random() },
      ...{ vx: 4 * random() - 2, vy: 4 * random() - 2 },
    }));
    const scene = { box: { ...box, x: 'periodic', y: 'periodic' }, contact: 'soft', discs };
    const simulation = await open(scene, { method: 'neighbors' });
    const start = (await simulation.measure()).kineticEnergy;
    let mean = 0;
    for (let look = 0; look < 20; look++) {
      await simulation.advance(0.25);
      mean += (await simulation.measure()).kineticEnergy / start / 20;
    }
    // The springs hold a few percent at any time.
    expect(Math.abs(mean - 0.98)).toBeLessThan(0.04);
  });

  test('comes to press a packing that has no room, with the force of its springs', async () => {
    const [spacing, row] = [0.97, 0.97 * Math.sqrt(0.75)];
    const discs = Array.from({ length: 36 }, (_, k) => ({
      x: spacing * ((k % 6) + (Math.floor(k / 6) % 2) / 2),
      y: row * Math.floor(k / 6),
    }));
    const cell = { width: 6 * spacing, height: 6 * row, x: 'periodic', y: 'periodic' };
    const { simulation, end } = await after({ box: cell, contactTime: 0.1, discs }, 2);
    const force = 0.5 * (Math.PI / 0.1) ** 2 * 0.03;
    for (const normal of (await simulation.contacts()).normal) expect(normal / force).toBeCloseTo(1, 1);
    expect([end.coordination, end.kineticEnergy]).toEqual([6, expect.closeTo(0, 4)]);
  });

  const pile = { ...sand, fill: [{ count: 100, radius: [0.4, 0.5], temperature: 0 }] };

  test('lets a pile that is opened from its places alone stand', async () => {
    const { x, y, radius } = await after(pile, 30);
    const reopened = await open({ ...sand, discs: { x, y, radius } }, { method: 'neighbors' });
    // That of a fall by an eighth of a diameter.
    expect(await topSpeed(reopened, 4)).toBeLessThan(0.5);
    const sunk = (await reopened.read()).y.reduce((sum, height, i) => sum + y[i] - height, 0) / 100;
    expect(Math.abs(sunk)).toBeLessThan(0.05);
  });

  test('does not throw a pile up whose springs are made 16 times as stiff', async () => {
    const { simulation } = await after(pile, 30);
    await simulation.set({ contactTime: simulation.settings.contactTime / 4 });
    // That of a hop by half a diameter.
    expect(await topSpeed(simulation, 2)).toBeLessThan(1);
  });
});

describe('a disc on a ramp', () => {
  /** Of 400 pieces, in a box so tall that the pull along it is far below a unit of speed in a step. */
  function ramp(degrees, shape) {
    const [cosine, sine] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
    const points = Array.from({ length: 401 }, (_, k) => [(cosine * k) / 10, 200 - (sine * k) / 10]);
    const obstacles = {
      segment: [{ segment: [...points[0], ...points[400]] }],
      polyline: [{ polyline: points.flat() }],
      'obstacle for each piece': points.slice(1).map((end, k) => ({ segment: [...points[k], ...end] })),
    }[shape];
    const discs = [{ x: 5 * cosine + sine / 2, y: 200 - 5 * sine + cosine / 2 }];
    return { ...sand, box: { width: 45, height: 205 }, restitution: 0.5, obstacles, discs };
  }

  test.each([
    [1, 'segment'],
    [0.1, 'segment'],
    [30, 'polyline'],
    [30, 'obstacle for each piece'],
  ])('of %d degrees, as one %s, rolls at two thirds of g sin, and hits once', async (degrees, shape) => {
    const { vx, vy, end } = await after(ramp(degrees, shape), 3);
    const share = Math.hypot(vx[0], vy[0]) / (2 * Math.sin((degrees * Math.PI) / 180));
    expect(Math.abs(share - 1)).toBeLessThan(0.02);
    expect([end.wallCollisions, end.warnings]).toEqual([1, []]);
  });

  test.each([1, 0.9])('that rolling friction holds does not creep at restitution %d', async (restitution) => {
    const scene = { ...sand, box, gravity: [0.09, -1], restitution, rollingFriction: 0.1 };
    const { simulation, x } = await after({ ...scene, discs: [{ x: 2, y: 0.5 }] }, 1);
    await simulation.advance(5);
    expect(Math.abs((await simulation.read()).x[0] - x[0])).toBeLessThan(2e-5);
  });

  test('that is rough and elastic still bounces back to its height', async () => {
    const { y, end } = await after(
      { ...sand, restitution: 1, discs: [{ x: 4, y: 1 }] },
      // Three bounces.
      6,
    );
    expect([y[0], end.wallCollisions]).toEqual([expect.closeTo(1, 3), 3]);
  });
});

test.each([
  [16, 0.005],
  [10, 0.01],
  [8, 0.02],
])('a contact of %d steps has any restitution within %d', async (steps, tolerance) => {
  for (const restitution of [0, 0.05, 0.1, 0.2, 0.5, 0.8, 0.9, 1]) {
    // Pairs that meet at different moments of a step, and a disc that meets a wall.
    const pairs = [0, 1, 2, 3].flatMap((k) => [
      { x: 5, y: 2 + 2 * k, vx: 1 },
      { x: 6.01 + k / 4000, y: 2 + 2 * k, mass: 1 + 20 * k },
    ]);
    const discs = [...pairs, { x: 0.51, y: 15, vx: -1 }];
    const { vx, end } = await after({ box, dt: 0.001, contactTime: steps / 1000, restitution, discs }, 0.2);
    for (const parting of [...[0, 2, 4, 6].map((i) => vx[i + 1] - vx[i]), vx[8]])
      expect(Math.abs(parting - restitution)).toBeLessThan(tolerance);
    expect(end.warnings).toEqual([]);
  }
});

describe('a shape is one surface', () => {
  const falling = { box: { width: 10, height: 10 }, contact: 'soft', restitution: 0.5 };
  const floor = { segment: [0, 2, 10, 2] };
  const arc = (count, radius, from, to) =>
    Array.from({ length: count + 1 }, (_, k) => from + ((to - from) * k) / count).flatMap((angle) => [
      5 + radius * Math.sin(angle),
      2 + radius * (1 - Math.cos(angle)),
    ]);

  const SHAPES = [
    ['a joint', [{ polyline: [0, 2, 5, 2, 10, 2] }]],
    ['segments that overlap', [{ segment: [0, 2, 6, 2] }, { segment: [4, 2, 10, 2] }, floor]],
    ['a peak', [{ polyline: [0, 0, 5, 2, 10, 0] }]],
    ['the top of a post', [floor, { segment: [5, 0, 5, 2] }]],
    ['the bottom of a bowl', [{ polyline: arc(100, 3, -1, 1) }]],
    ['a joint that moves', [{ polyline: [0, 2, 5, 2, 10, 2], velocity: [1e-4, 0] }]],
    ['a segment along a wall', [{ segment: [0, 0, 10, 0] }]],
  ];

  test.each(SHAPES)('at %s', async (_, obstacles) => {
    const { vy, end } = await after({ ...falling, obstacles, discs: [{ x: 5, y: 3, vy: -1 }] }, 3);
    expect([vy[0], end.wallCollisions]).toEqual([expect.closeTo(0.5, 2), 1]);
  });

  test('a disc swings through a bowl of many pieces with one hit', async () => {
    const obstacles = [{ polyline: arc(200, 3, -1, 1) }];
    const discs = [{ x: 5 + 2.5 * Math.sin(0.5), y: 5 - 2.5 * Math.cos(0.5) }];
    const halfPeriod = Math.PI * Math.sqrt(1.5 * 2.5) * (1 + 0.5 ** 2 / 16);
    const { x, end } = await after({ ...sand, box: falling.box, obstacles, discs }, halfPeriod);
    expect([x[0], end.wallCollisions]).toEqual([expect.closeTo(10 - discs[0].x, 1), 1]);
  });

  test.each([20, 45, 70])('but a groove whose sides rise by %d degrees has two contacts', async (degrees) => {
    const [rise, angle] = [2 * Math.tan((degrees * Math.PI) / 180), (degrees * Math.PI) / 180];
    const obstacles = [{ polyline: [3, 2 + rise, 5, 2, 7, 2 + rise] }];
    const discs = [{ x: 5, y: 2 + 0.5 / Math.cos(angle) }];
    const { x, y, end } = await after({ ...falling, gravity: [0, -1], obstacles, discs }, 2);
    expect([x[0], y[0], end.wallCollisions]).toEqual([
      expect.closeTo(5, 5),
      expect.closeTo(discs[0].y, 3),
      2,
    ]);
  });

  test('on every back end, as are overlaps and restitution 0', { tags: 'soak' }, async () => {
    const scene = {
      ...{ ...sand, box: falling.box, restitution: 0, rollingFriction: 0.1, dt: 0.01 },
      obstacles: [...SHAPES.flatMap(([, obstacles]) => obstacles)],
      discs: Array.from({ length: 40 }, (_, k) => ({ x: 1 + 0.2 * k, y: 0.4 + ((k * k) % 17) / 4 })),
    };
    const onCpu = await expectGpuEqualsCpu(scene, 150, { method: 'grid' });
    const reference = await measureAfter(scene, 150, { backend: 'reference', method: 'grid' });
    expect(outcomeOf(reference)).toEqual(outcomeOf(onCpu));
  });
});
