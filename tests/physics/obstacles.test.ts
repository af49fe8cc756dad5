import { describe, expect, test } from 'vitest';
import { verify } from '../../src/node.js';
import { after, film, largest, relativeError, simulate, times, totalEnergy } from './support.js';

const box = { width: 20, height: 20 };
const torus = { ...box, x: 'periodic', y: 'periodic' };

describe('one disc', () => {
  test('leaves a circle along the mirror image of its path', async () => {
    // It touches where the line of centres is at 45 degrees.
    const discs = [{ x: 5, y: 10 + Math.SQRT2, vx: 1 }];
    const obstacles = [{ circle: [10, 10], radius: 1.5 }];
    const { x, vx, vy, wallCollisions } = await after({ box, dt: 0.001, discs, obstacles }, 6000);
    expect([x[0], vx[0], vy[0]]).toEqual([10 - Math.SQRT2, 0, 1].map((right) => expect.closeTo(right, 2)));
    expect(wallCollisions).toBe(1);
  });

  test.each([1, 0.5, 0])('keeps its speed along a segment, and %s of that across', async (restitution) => {
    const scene = { box, dt: 0.01, restitution, discs: [{ x: 10, y: 14, vy: -1 }] };
    const { vx, vy } = await after({ ...scene, obstacles: [{ segment: [2, 2, 18, 18], radius: 0.3 }] }, 600);
    expect(vx[0] + vy[0]).toBeCloseTo(-1, 5);
    expect(vy[0] - vx[0]).toBeCloseTo(restitution, 5);
  });

  test('bounces off the end of a segment, and passes just beyond it', async () => {
    const scene = { box, dt: 0.01, obstacles: [{ segment: [10, 0, 10, 10] }] };
    const endOn = await after({ ...scene, discs: [{ x: 10, y: 14, vy: -1 }] }, 700);
    expect([endOn.y[0], endOn.vy[0]]).toEqual([expect.closeTo(14, 3), 1]);
    const past = await after({ ...scene, discs: [{ x: 7, y: 10.51, vx: 30 }] }, 20);
    expect([past.x[0], past.wallCollisions]).toEqual([expect.closeTo(13, 3), 0]);
  });

  test.each([0.3, 0.9, 1.4])(
    'cannot jump a segment without thickness at %s diameters a step',
    async (move) => {
      const scene = {
        box,
        dt: move,
        discs: [{ x: 3, y: 3, vx: 0.96, vy: 0.28 }],
        obstacles: [{ segment: [9, 0, 11, 20] }],
      };
      const beyond = await simulate(scene, (simulation) =>
        film(simulation, 2000, 1, async () => {
          const { x, y } = await simulation.read();
          return x[0] - 9 - y[0] / 10;
        }),
      );
      expect(largest(beyond)).toBeLessThan(0);
    },
  );

  test.each([
    ['a circle', { circle: [0.5, 0], radius: 2 }, 18],
    ['a segment', { segment: [0.1, -3, 0.1, 3] }, 19.6],
  ])('meets %s across a periodic corner', async (_, obstacle, touching) => {
    const discs = [{ x: 15, y: 19.9999, vx: 1 }];
    const { x, vx } = await after({ box: torus, dt: 0.01, discs, obstacles: [obstacle] }, 600);
    expect([x[0], vx[0]]).toEqual([2 * touching - 21, -1].map((right) => expect.closeTo(right, 3)));
  });

  test('is put out of an obstacle that appears on it, and gains no speed', async () => {
    const events = [{ step: 5, set: { obstacles: [{ circle: [10, 10], radius: 3 }] } }];
    const { x, kineticEnergy } = await after({ box, discs: [{ x: 11, y: 10 }], events }, 50);
    expect([x[0], kineticEnergy]).toEqual([expect.closeTo(13.5, 4), 0]);
  });
});

test('a gas keeps clear of 2,500 pegs and keeps its energy', async () => {
  const obstacles = times(2500, (k) => ({ circle: [4 * (k % 50), 4 * Math.floor(k / 50)], radius: 1 }));
  const scene = { box: { ...torus, width: 200, height: 200 }, dt: 0.05, obstacles, fill: [{ count: 500 }] };
  const { x, y, kineticEnergy, wallCollisions } = await after(scene, 2000);
  const offPeg = (at) => at - 4 * Math.round(at / 4);
  // Another disc may just have pushed one a little way in.
  expect(largest(x.map((_, i) => 1.5 - Math.hypot(offPeg(x[i]), offPeg(y[i]))))).toBeLessThan(0.15);
  expect(relativeError(kineticEnergy, 500)).toBeLessThan(1e-5);
  // Kinetic theory: the mean speed over the mean chord, which is pi times the free area over the pegs' outline.
  const chord = (Math.PI * (16 - Math.PI * 1.5 ** 2)) / (2 * Math.PI * 1.5);
  expect(relativeError(wallCollisions / 500 / 100, Math.sqrt(Math.PI / 2) / chord)).toBeLessThan(0.06);
});

test('an elastic gas keeps its energy on pegs and slopes under gravity', async () => {
  const obstacles = [{ segment: [0, 6, 10, 0] }, { segment: [20, 6, 10, 0] }, { circle: [10, 7], radius: 2 }];
  const fill = [{ count: 60, region: [0, 10, 20, 20] }];
  await simulate({ box, dt: 0.01, gravity: [0, -0.2], obstacles, fill }, async (simulation) => {
    const start = await totalEnergy(simulation);
    await simulation.step(20_000);
    expect(relativeError(await totalEnergy(simulation), start)).toBeLessThan(1e-3);
  });
});

// Each has far too long a step, so that contacts push centres onto the segments.
const grains = { gravity: [0, -1], restitution: 0.5 };
const CRUSHES = {
  'a pile in a sharp funnel': {
    scene: {
      ...grains,
      box: { width: 6, height: 50 },
      dt: 0.04,
      obstacles: [{ segment: [0, 25, 3, 2] }, { segment: [6, 25, 3, 2] }],
      fill: [{ count: 110, radius: [0.45, 0.5], region: [0, 25, 6, 50] }],
    },
    escaped: (x, y) => y < 2 + (23 / 3) * Math.abs(x - 3) - 1e-4,
  },
  'heavy discs on light ones, across a periodic edge': {
    scene: {
      ...grains,
      box: { width: 12, height: 30, y: 'periodic' },
      dt: 0.03,
      // The upper one catches what gets through the lower.
      obstacles: [{ segment: [0, 0.1, 12, 0.1] }, { segment: [0, 25, 12, 25] }],
      fill: [
        { count: 50, region: [0, 0.1, 12, 8] },
        { count: 2, radius: 2.5, mass: 5000, region: [0, 14, 12, 25] },
      ],
    },
    escaped: (_, y) => y < 0.1 - 1e-4 || y > 25,
  },
  'a piston against a partition': {
    scene: {
      box: { width: 24, height: 10 },
      dt: 0.02,
      walls: { right: { velocity: -1 } },
      obstacles: [{ segment: [4, 0, 4, 10] }],
      fill: [{ count: 100, region: [4, 0, 24, 10] }],
    },
    escaped: (x) => x < 4 - 1e-4,
  },
};

describe.each(Object.entries(CRUSHES))('%s', (_, { scene, escaped }) => {
  test('presses no disc through a segment', async () => {
    const { x, y } = await after(scene, 3000);
    expect(x.filter((_, i) => escaped(x[i], y[i]))).toHaveLength(0);
  });

  test('gives the same bits on the GPU', { tags: 'soak' }, async () => {
    const pressed = await simulate(scene, (simulation) => simulation.step(450).then(() => simulation.save()));
    const { differences, same } = await verify(pressed, { steps: 150, methods: ['grid'] });
    expect({ differences, same }).toEqual({ differences: [], same: true });
  });
});
