// Soft contacts, spin and pinned discs. validation/experiments/grains.mjs has their mechanics.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { presets, readSource, verify, writeParticles } from '../../src/node.js';
import { GsdWriter, readGsd } from '../../src/gsd.js';
import { isTooStrong, randomGrains } from '../support/random-scenes.mjs';
import {
  EXACT_METHODS,
  expectGpuEqualsCpu,
  measureAfter,
  open,
  outcomeOf,
  pairsOf,
} from '../support/simulations.js';

const box = { width: 20, height: 20 };
const sand = { box, gravity: [0, -1], restitution: 0.3, friction: 0.5 };
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

async function settled(scene, time, options = {}) {
  const simulation = await open(scene, { method: 'neighbors', ...options });
  await simulation.advance(time);
  return simulation;
}

describe('equal bits', () => {
  async function forGrains(options, numRuns, check) {
    let collisions = 0;
    const property = fc.asyncProperty(randomGrains(options), async (scene) => {
      await open(scene).catch((error) => fc.pre(!isTooStrong(error)));
      collisions += (await check(scene, EXACT_METHODS[scene.seed % 3])).collisions;
    });
    await fc.assert(property, { seed: 5, numRuns, unbiased: true, endOnFailure: true });
    expect(collisions).toBeGreaterThan(0);
  }

  test(
    'the CPU equals the reference in random scenes, on two threads and from a checkpoint',
    { tags: 'soak' },
    () =>
      forGrains({ open: true }, 24, async (scene, method) => {
        const reference = await open(scene, { backend: 'reference', method });
        await reference.step(15);
        const checkpoint = await reference.save();
        await reference.step(15);
        const end = await reference.measure();
        const threads = scene.seed % 4 ? 1 : 2;
        expect(outcomeOf(await measureAfter(scene, 30, { method, threads }))).toEqual(outcomeOf(end));
        expect((await measureAfter(checkpoint, 15, { method: 'grid' })).hash).toBe(end.hash);
        return end;
      }),
  );

  test(
    'all back ends agree in a clump whose discs use all their entries, and more',
    { tags: 'soak' },
    async () => {
      const discs = Array.from({ length: 200 }, (_, k) => ({
        x: 10 + 0.2 * Math.sqrt(k) * Math.cos(2.4 * k),
        y: 10 + 0.2 * Math.sqrt(k) * Math.sin(2.4 * k),
        spin: (k % 7) - 3,
      }));
      const scene = { ...sand, rollingFriction: 0.1, dt: 0.001, contactTime: 0.2, discs };
      const reference = await measureAfter(scene, 100, { backend: 'reference', method: 'grid' });
      expect(codesOf(reference)).toContain('springs-forgotten');
      expect(outcomeOf(await measureAfter(scene, 100, { method: 'grid' }))).toEqual(outcomeOf(reference));
      await expectGpuEqualsCpu(scene, 100, { method: 'grid' });
    },
  );

  test('the GPU equals the CPU', () =>
    forGrains({ open: true, layouts: ['slit'] }, 2, (scene, method) =>
      expectGpuEqualsCpu(scene, 30, { method }),
    ));

  test('verify leaves the stochastic method out, and says why', async () => {
    const { same, runs, skipped } = await verify(
      { ...sand, fill: [{ count: 200 }], dt: 0.01 },
      { steps: 30 },
    );
    expect([same, runs.length]).toEqual([true, 6]);
    expect(skipped).toEqual([{ method: 'stochastic', reason: expect.stringContaining('friction') }]);
  });
});

describe('a pile', () => {
  const pile = {
    ...sand,
    box: { width: 8, height: 20 },
    rollingFriction: 0.1,
    fill: [{ count: 80, radius: [0.4, 0.5] }],
  };

  test('by default overlaps by about 1%, and its walls carry its weight', async () => {
    const simulation = await settled(pile, 25);
    await simulation.resetAverages();
    await simulation.advance(1);
    const [{ x, y, radius }, { i, j }, end] = [
      await simulation.read(),
      await simulation.contacts(),
      await simulation.measure(),
    ];
    const overlaps = Array.from(
      i,
      (a, k) => radius[a] + radius[j[k]] - Math.hypot(x[a] - x[j[k]], y[a] - y[j[k]]),
    );
    expect(overlaps.reduce((sum, overlap) => sum + overlap) / overlaps.length / 0.9).toBeCloseTo(0.01, 2);
    expect(8 * end.wallPressure.bottom - 20 * (end.wallShear.left + end.wallShear.right)).toBeCloseTo(80, 1);
    expect([end.coordination, end.warnings]).toEqual([(2 * i.length) / 80, []]);
    expect(Array.from(i, (a, k) => [a, j[k]])).toEqual(await pairsOf(simulation));
  });

  test('has contacts that hold up each disc, and a stress that holds up all', async () => {
    const simulation = await settled({ ...pile, box: { ...pile.box, x: 'periodic' }, dt: 0.002 }, 60);
    const [{ x, y, radius }, { i, j, normal, tangential }] = [
      await simulation.read(),
      await simulation.contacts(),
    ];
    const lift = new Float64Array(80);
    i.forEach((a, k) => {
      const angle = Math.atan2(y[j[k]] - y[a], ((x[j[k]] - x[a] + 12) % 8) - 4);
      const up = normal[k] * Math.sin(angle) + tangential[k] * Math.cos(angle);
      [lift[a], lift[j[k]]] = [lift[a] - up, lift[j[k]] + up];
    });
    for (const force of lift.filter((_, k) => y[k] > radius[k])) expect(force).toBeCloseTo(1, 2);
    const { stressYY } = await simulation.fields({ bins: 1 });
    // The virial theorem, less the floor's part.
    const heights = y.reduce((sum, height) => sum + height - 0.45, 0);
    expect((stressYY[0] * 160) / heights).toBeCloseTo(1, 1);
  });

  test('is not stirred by a change of dt', async () => {
    const simulation = await settled({ ...pile, dt: 0.002 }, 40);
    const before = await simulation.read();
    await simulation.set({ dt: 0.0005 });
    await simulation.advance(1);
    const { y } = await simulation.read();
    expect(Math.max(...y.map((height, k) => Math.abs(height - before.y[k])))).toBeLessThan(1e-4);
  });
});

test('a large disc forgets no contact, however many small ones it carries', async () => {
  const ring = Array.from({ length: 100 }, (_, k) => {
    const angle = (2 * Math.PI * k) / 100;
    return { x: 10 + 5.099 * Math.cos(angle), y: 10 + 5.099 * Math.sin(angle), radius: 0.1 };
  });
  const end = await measureAfter(
    { box, friction: 0.5, dt: 0.01, discs: [{ x: 10, y: 10, radius: 5 }, ...ring] },
    3,
  );
  expect([end.collisions, end.coordination, end.warnings]).toEqual([100, 200 / 101, []]);
});

test('a large, light disc among many contacts gets a step at which it comes to rest, or a warning', async () => {
  const ring = Array.from({ length: 60 }, (_, k) => {
    const angle = (2 * Math.PI * k) / 60;
    return { x: 15 + 10.49 * Math.cos(angle), y: 15 + 10.49 * Math.sin(angle), pinned: true };
  });
  const discs = [{ x: 15, y: 15, radius: 10, vx: 0.01 }, ...ring];
  const scene = { box: { width: 30, height: 30 }, restitution: 0.3, friction: 0.5, dt: 0.002, discs };
  const { kineticEnergy, rotationalEnergy, warnings } = await measureAfter(scene, 300);
  expect([kineticEnergy + rotationalEnergy < 1e-8, warnings]).toEqual([true, []]);
  expect(codesOf(await measureAfter({ ...scene, contactTime: 0.032 }, 1))).toContain('unstable-contacts');
});

test('coordination counts the contacts before the first step too', async () => {
  const discs = [1, 1.99, 2.98].map((x) => ({ x, y: 5 }));
  expect((await measureAfter({ box, contact: 'soft', discs }, 0)).coordination).toBe(4 / 3);
});

test('a disc with more contacts than it can remember says so', async () => {
  const discs = Array.from({ length: 12 }, (_, k) => ({ x: 10 + k / 50, y: 10 }));
  expect(codesOf(await measureAfter({ box, friction: 0.5, discs }, 1))).toContain('springs-forgotten');
});

test.each([
  ['a sliding wall', { walls: { bottom: { slide: 0.6 } } }],
  [
    'a moving polyline',
    { obstacles: [{ polyline: [-9, 0.5, 4.5, 0.5, 5, 0.5, 15, 0.5], velocity: [0.6, 0] }] },
  ],
])('%s drags a disc to a third of its speed', async (_, floor) => {
  const discs = [{ x: 5.2, y: floor.walls ? 0.5 : 1 }];
  const { vx, spin } = await (await settled({ ...sand, ...floor, discs }, 3)).read();
  expect([vx[0], spin[0]]).toEqual([expect.closeTo(0.2, 3), expect.closeTo(0.8, 3)]);
});

test('a disc that is too fast for its spring still cannot pass a segment', async () => {
  const scene = {
    box,
    contact: 'soft',
    dt: 0.01,
    discs: [{ x: 5, y: 10, vx: 20 }],
    obstacles: [{ segment: [10, 0, 10, 20] }],
  };
  expect((await (await settled(scene, 0.5)).read()).x[0]).toBeLessThan(10);
});

describe.each(['hard', 'soft'])('with %s contacts', (contact) => {
  test('a pinned disc stays, and throws another back at full speed', async () => {
    const discs = [
      { x: 10, y: 10, vx: 3, pinned: true },
      { x: 8, y: 10, vx: 1, mass: 5 },
    ];
    const simulation = await settled({ box, contact, discs, sinks: [{ region: [9.5, 9, 11, 11] }] }, 2, {
      hits: true,
    });
    const { x, vx, pinned } = await simulation.read();
    expect([x[0], vx[0], vx[1], ...pinned]).toEqual([10, 0, expect.closeTo(-1, 2), 1, 0]);
    expect([...(await simulation.hits()).impulse]).toEqual([expect.closeTo(10, 3)]);
  });

  test('update brings spins and pins, which a new radius keeps, and the events replay', async () => {
    const scene = {
      box,
      contact,
      dt: 0.01,
      gravity: [0, -0.1],
      discs: [
        { x: 5, y: 10 },
        { x: 15, y: 10 },
      ],
    };
    const simulation = await settled(scene, 0.1);
    await simulation.update([{ id: 0, spin: 2, angle: 3 }]);
    await simulation.update([
      { id: 0, radius: 0.25 },
      { id: 1, pinned: true },
    ]);
    await simulation.step(100);
    const [{ spin, angle, vy }, end] = [await simulation.read(), await simulation.measure()];
    expect([spin[0], angle[0], vy[1]]).toEqual([2, expect.closeTo(5 - 2 * Math.PI, 4), 0]);
    expect(end.rotationalEnergy).toBeCloseTo((0.25 ** 2 / 4) * 4, 6);
    expect((await measureAfter({ ...scene, events: simulation.events }, 110)).hash).toBe(end.hash);
  });
});

test.each(['csv', 'xyz', 'dump', 'data', 'gsd'])('a %s file carries spins', async (format) => {
  const discs = [
    { x: 5, y: 5, spin: -2, angle: 1 },
    { x: 9, y: 5, radius: 2, pinned: true },
  ];
  const simulation = await open({ box, discs });
  const [particles, { settings }] = [await simulation.read(), simulation];
  const { scene } =
    format === 'gsd'
      ? readGsd(Buffer.concat(new GsdWriter().frame(particles, settings).map(({ bytes }) => bytes)))
      : {
          scene: readSource(Buffer.from([...writeParticles(particles, { format, settings })].join('')))
            .source,
        };
  expect([...scene.discs.spin]).toEqual([expect.closeTo(-2, 5), 0]);
  if (format !== 'data')
    expect([scene.discs.angle[0], ...scene.discs.pinned]).toEqual([expect.closeTo(1, 5), 0, 1]);
});

test.each([
  [{ friction: 0.5, contact: 'hard' }, 'friction needs soft contacts'],
  [{ friction: 5 }, 'friction must be a number from 0 to 4'],
  [{ contactTime: 0.04, dt: 0.01 }, 'set dt to 0.0025, or contactTime to 0.16'],
  [{ friction: 0.5, walls: { left: { temperature: 1 } } }, 'temperature needs hard contacts'],
  [{ discs: { x: [1], y: [1], pinned: [2] } }, 'discs.pinned[0] must be true or false'],
])('%j is refused', (keys, words) =>
  expect(open({ box, fill: [{ count: 3 }], ...keys })).rejects.toThrow(words),
);

test('hard runs and the stochastic method refuse friction', async () => {
  await expect(open(presets.heap({ count: 9 }), { method: 'stochastic' })).rejects.toThrow(
    'Use the neighbors or the grid',
  );
  const gas = await open(presets.gas({ count: 9 }));
  await expect(gas.set({ friction: 0.5 })).rejects.toThrow('"contact": "soft"');
  await expect(gas.contacts()).rejects.toThrow('needs soft contacts');
});

test('springs that are too soft are warned of, with values that cure it', async () => {
  const scene = { ...sand, box: { width: 6, height: 30 }, fill: [{ count: 120 }] };
  const { warnings } = await measureAfter({ ...scene, dt: 0.02 }, 500);
  expect(warnings).toMatchObject([{ code: 'deep-overlap' }]);
  expect(codesOf(await measureAfter({ ...scene, dt: 0.02, ...warnings[0].fix }, 3000))).toEqual([]);
});
