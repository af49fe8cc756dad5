import { expect, test } from 'vitest';
import { open } from '../support/simulations.js';

const box = { width: 40, height: 40 };

async function after(scene, time, options) {
  const simulation = await open(scene, options);
  await simulation.advance(time);
  return {
    ...(await simulation.measure()),
    ...(await simulation.read()),
    ...simulation.settings,
    simulation,
  };
}

test.each([0.01, 1, 40])(
  'a paddle that moves %s diameters in a step sends a disc off at twice its speed',
  async (speed) => {
    for (const shape of [{ segment: [10, 15, 10, 25] }, { circle: [9, 20], radius: 1 }]) {
      const scene = {
        box: { width: 1000, height: 1000 },
        dt: 1,
        discs: [{ x: 11.23, y: 20 }],
        obstacles: [{ ...shape, velocity: [speed, 0] }],
      };
      const { x, vx, time } = await after(scene, Math.max(3, 2 / speed));
      expect(vx[0] / speed).toBeCloseTo(2, 4);
      expect(x[0]).toBeCloseTo(11.23 + 2 * (speed * time - 0.73), 2);
    }
  },
);

test('a turning arm strikes with the speed that it has at the disc', async () => {
  const obstacles = [{ segment: [20, 20, 32, 20], pivot: [20, 20], spin: 0.1, restitution: 0.5 }];
  const { vx, vy, placedObstacles } = await after({ box, dt: 0.02, discs: [{ x: 30, y: 21 }], obstacles }, 1);
  expect(Math.hypot(vx[0], vy[0])).toBeCloseTo(1.5 * 0.1 * Math.sqrt(101 - 0.25), 2);
  expect(placedObstacles[0].segment).toEqual(
    [20, 20, 20 + 12 * Math.cos(0.1), 20 + 12 * Math.sin(0.1)].map((at) => expect.closeTo(at, 5)),
  );
});

test('a body that is set again goes on, and one that is changed starts from where it is given', async () => {
  const [mill, paddle] = [
    { circle: [9, 9], radius: 1, oscillate: { amplitude: [2, 0], period: 4 } },
    { circle: [20, 9], radius: 1, velocity: [0, 1] },
  ];
  const { simulation } = await after(
    { box, dt: 0.05, discs: [{ x: 35, y: 35 }], obstacles: [paddle, mill] },
    1,
  );
  await simulation.set({ obstacles: [mill, { ...paddle, velocity: [1, 0] }] });
  const resumed = await after(await simulation.save(), 1);
  expect(resumed.placedObstacles.map(({ circle }) => circle)).toEqual(
    [
      [13, 9],
      [21, 9],
    ].map((at) => at.map((one) => expect.closeTo(one, 6))),
  );
});

const square = [10, 10, 30, 10, 30, 30, 10, 30, 10, 10];

test.each([
  ['a turning square', { polyline: square, spin: 0.6 }, 10 * Math.SQRT2],
  ['a shaken square', { polyline: square, oscillate: { amplitude: [1, 1], period: 2 } }, 13 * Math.SQRT2],
  ['a turning triangle', { polyline: [8, 13, 32, 13, 20, 34, 8, 13], spin: -0.5 }, 14.1],
  ['a ring on an arm', { circle: [20, 22], radius: 10, inside: true, pivot: [20, 20], spin: 1 }, 12],
])('%s lets no disc out, however dense or fast they are', async (_, obstacle, reach) => {
  for (const method of ['grid', 'stochastic']) {
    for (const restitution of [1, 0.3]) {
      const fill = [{ count: 90, region: [15, 14, 25, 24], temperature: 20 }];
      const scene = {
        box: { width: 60, height: 60, origin: [-10, -10] },
        dt: 0.04,
        gravity: [0, -3],
        restitution,
        fill,
        obstacles: [obstacle],
      };
      const { x, y } = await after(scene, 15, { method });
      expect(Math.max(...x.map((at, i) => Math.hypot(at - 20, y[i] - 20)))).toBeLessThan(reach);
    }
  }
});

test('a ring takes a fill inside it, keeps its energy, and is a wall to discs outside', async () => {
  const scene = {
    box,
    discs: [{ x: 2, y: 2, vx: 1, vy: 1 }],
    fill: [{ count: 200 }],
    obstacles: [{ circle: [20, 20], radius: 15, inside: true }],
  };
  const { x, y, kineticEnergy } = await after(scene, 30);
  expect([...x].flatMap((at, i) => (Math.hypot(at - 20, y[i] - 20) > 14.51 ? [i] : []))).toEqual([0]);
  expect(kineticEnergy / 201).toBeCloseTo(1, 3);
});

test.each([{}, { velocity: [0, 0] }])(
  'an obstacle with %j has its own restitution and temperature',
  async (motion) => {
    const floor = { polyline: [0, 1, 15, 1, 40, 1], ...motion };
    const dropped = await after(
      { box, discs: [{ x: 15, y: 4, vy: -1 }], obstacles: [{ ...floor, restitution: 0.25 }] },
      5,
    );
    expect([dropped.vx[0], dropped.vy[0]]).toEqual([0, expect.closeTo(0.25, 5)]);

    const obstacles = [{ circle: [20, 20], radius: 12, temperature: 3, ...motion }];
    const { simulation } = await after({ box, fill: [{ count: 300, radius: 0.3 }], obstacles }, 200);
    let sum = 0;
    for (let k = 0; k < 20; k++)
      sum += (await simulation.advance(10).then(() => simulation.measure())).temperature;
    expect(sum / 20).toBeCloseTo(3, 0.5);
  },
);

test.each([{}, { velocity: [0, 0.1] }])(
  'a cup with %j carries the weight of the pile in it',
  async (motion) => {
    const obstacles = [{ polyline: [10, 30, 14, 5, 26, 5, 30, 30], ...motion }];
    const scene = {
      box,
      gravity: [0, -1],
      restitution: 0.3,
      fill: [{ count: 60, region: [14, 6, 26, 16], temperature: 0 }],
      obstacles,
    };
    const { simulation } = await after(scene, 40);
    await simulation.resetAverages();
    await simulation.advance(10);
    expect((await simulation.measure()).obstacleForces).toEqual([
      [expect.closeTo(0, 0), expect.closeTo(-60, 0)],
    ]);
  },
);
