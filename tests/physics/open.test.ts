import { expect, test } from 'vitest';
import { BACKENDS, presets } from '../../src/node.js';
import { runOf } from '../../src/simulation/simulation.js';
import { measureAfter, open, outcomeOf } from '../support/simulations.js';

const box = { width: 40, height: 40 };
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

async function after(scene, time, options) {
  const simulation = await open(scene, options);
  await simulation.advance(time);
  return { ...(await simulation.measure()), ...(await simulation.read()), simulation };
}

test('an emitter keeps its rate up to its limit, with the discs asked for', async () => {
  const emitter = {
    region: [10, 30, 30, 38],
    rate: 20,
    velocity: [0, -3],
    temperature: 0,
    radius: [0.3, 0.4],
    density: 2,
    type: 7,
    limit: 50,
  };
  const scene = { box, dt: 0.02, emitters: [emitter] };
  const { count, id, radius, mass, type, vy } = await after(scene, 2);
  expect([count, id.at(-1), ...new Set(type), ...new Set(vy)]).toEqual([40, 39, 7, -3]);
  expect(new Set(radius).size).toBeGreaterThan(30);
  radius.forEach((r, i) => expect(mass[i] / (2 * Math.PI * r * r)).toBeCloseTo(1, 3));
  expect(await after(scene, 10)).toMatchObject({ count: 50, added: 50, removed: 0, warnings: [] });
});

test('a blocked emitter waits and warns, and its discs never start on others or in an obstacle', async () => {
  const scene = {
    box: { ...box, x: 'periodic' },
    dt: 0.05,
    emitters: [
      [0, 0, 40, 3],
      [0, 1, 40, 4],
    ].map((region) => ({ region, rate: 300, temperature: 0 })),
    obstacles: [
      { circle: [20, 2], radius: 1 },
      { segment: [5, 0, 5, 4], velocity: [0, 0] },
    ],
  };
  const run = await after(scene, 5);
  expect(run.count).toBeGreaterThan(70);
  expect([run.contacts, run.kineticEnergy, codesOf(run)]).toEqual([0, 0, ['source-behind']]);
  expect(
    run.x.filter((x, i) => Math.hypot(x - 20, run.y[i] - 2) < 1.4999 || Math.abs(x - 5) < 0.4999),
  ).toHaveLength(0);
  expect((await after(scene, 5, { method: 'stochastic' })).count).toBe(3000);
});

test('a disc is removed when its centre passes an open wall or enters a sink, and not before', async () => {
  const discs = [
    { x: 38, y: 5, vx: 1 },
    { x: 5, y: 22, vy: -1 },
  ];
  const scene = {
    box,
    dt: 0.1,
    discs,
    walls: { right: { open: true } },
    sinks: [{ region: [0, 15, 9, 20] }],
  };
  expect(await after(scene, 1.9)).toMatchObject({ count: 2, wallCollisions: 0 });
  expect(await after(scene, 2.1)).toMatchObject({ count: 0, removed: 2, wallCollisions: 0 });
});

test('events open a wall and start an emitter in a scene that had neither', async () => {
  const emitters = [{ region: [1, 1, 39, 39], rate: 10, radius: 0.8, limit: 12 }];
  const events = [
    { step: 5, set: { walls: { top: { open: true } } } },
    { step: 9, set: { emitters } },
  ];
  const scene = { box, dt: 0.05, fill: [{ count: 200 }], events };
  const [onGpu, ...others] = await Promise.all(
    BACKENDS.map((backend) => measureAfter(scene, 60, { backend })),
  );
  expect([onGpu.added, onGpu.count]).toEqual([12, 212 - onGpu.removed]);
  for (const other of others) expect(outcomeOf(other)).toEqual(outcomeOf(onGpu));
});

test.each(['cpu', 'gpu'])(
  "on the %s, a stream's memory follows the live count, and its checkpoint goes on bit for bit",
  async (backend) => {
    const emitters = [
      { region: [0, 0, 100, 6], rate: 400, velocity: [0, 20], temperature: 0.1, radius: 0.25 },
    ];
    const scene = { box: { width: 100, height: 25 }, dt: 0.01, emitters, walls: { top: { open: true } } };
    const simulation = await open(scene, { backend });
    const { loader } = runOf(simulation);
    await simulation.step(1100);
    const [checkpoint, { load }] = [await simulation.save(), loader];
    await simulation.step(1100);
    const { added, removed, count, hash } = await simulation.measure();
    expect(loader.load).not.toBe(load);
    expect(loader.load.capacity).toBeLessThan(1.05 * load.capacity);
    expect([added, added - removed]).toEqual([expect.closeTo(8800, -1), count]);
    expect((await measureAfter(checkpoint, 1100)).hash).toBe(hash);
  },
);

test('damping slows a disc as exp(-damping time), and gives a terminal speed', async () => {
  const scene = {
    box: { ...box, x: 'periodic', y: 'periodic' },
    dt: 0.01,
    damping: 0.5,
    discs: [{ x: 5, y: 5, vx: 2 }],
  };
  expect((await after(scene, 4)).vx[0]).toBeCloseTo(2 * Math.exp(-2), 4);
  expect((await after({ ...scene, gravity: [0, -1] }, 30)).vy[0]).toBeCloseTo(-2, 1);
});

test.each([
  [{ types: [1, 0], collide: false }, 1],
  [{ types: [0, 1], restitution: 0.5 }, 0.25],
  [{ types: [1, 1], restitution: 0.5 }, 0],
])('under the interaction %j a disc keeps %s of its speed', async (interaction, kept) => {
  const discs = [
    { x: 5, y: 5, vx: 1 },
    { x: 8, y: 5, type: 1 },
  ];
  expect((await after({ box, discs, interactions: [interaction] }, 6)).vx[0]).toBeCloseTo(kept, 5);
});

test('the energy that the walls give is what the discs gain', async () => {
  const walls = { left: { temperature: 3, slide: 1 }, right: { velocity: -0.5 }, top: { restitution: 0.5 } };
  const scene = {
    box,
    fill: [{ count: 300 }],
    walls: { ...walls, right: {}, bottom: { oscillate: { amplitude: 0.5, period: 5 } } },
  };
  const { wallHeat, wallShear, time, kineticEnergy, area } = await after(scene, 20);
  const given = (area / 40) * (wallHeat.left + wallHeat.right) + 40 * (wallHeat.bottom + wallHeat.top);
  expect(given * time).toBeCloseTo(kineticEnergy - 300, 2);
  expect([wallHeat.left > 0, wallHeat.top < 0, wallHeat.right, wallShear.left < 0, wallShear.top]).toEqual([
    true,
    true,
    0,
    true,
    0,
  ]);
});

test.each(BACKENDS)(
  'on the %s, unwrapped positions follow a free flight many times round the box',
  async (backend) => {
    const scene = {
      box: { width: 9, height: 50, x: 'periodic', y: 'periodic' },
      dt: 0.125,
      discs: [{ x: 1, y: 2, vx: -3, vy: 2 }],
    };
    const first = await open(scene, { backend });
    await first.step(300);
    const simulation = await open(await first.save(), { backend });
    await simulation.step(500);
    const { x, y } = await simulation.read({ unwrap: true });
    expect([x[0], y[0]]).toEqual([1 - 300, 2 + 200]);
  },
);

test.each([
  [{ emitters: [{ region: [30, 30, 50, 35], rate: 1 }] }, 'emitters[0].region reaches outside the box.'],
  [{ emitters: [{ region: [9, 1, 5, 5], rate: 1 }] }, 'emitters[0].region must have x0 below x1'],
  [{ emitters: [{ region: [1, 1, 5, 5], rate: 1e9 }] }, 'discs in a step, and the limit is 4,096'],
  [
    { emitters: [{ region: [1, 1, 5, 5], rate: 1, radius: 30 }] },
    'emitters[0].radius of 30 is too large for the box',
  ],
  [{ emitters: [{ region: [1, 1, 5, 5], rate: 1, velocity: [1e4, 0] }] }, 'The speed of emitters[0]'],
  [{ sinks: [{ region: [50, 0, 60, 5] }] }, 'sinks[0].region lies outside the box.'],
  [{ walls: { left: { inflow: { density: 2 } } } }, 'walls.left.inflow.density must be at most'],
  [{ walls: { left: { inflow: { density: 0.1 }, open: false } } }, 'has an inflow, and so must be open'],
  [{ interactions: [{ types: [0, 1] }, { types: [1, 0] }] }, 'are for the same types'],
  [{ obstacles: [{ polyline: [1, 1, 2, 2, 3] }] }, 'an x and a y for each point'],
  [
    { obstacles: [{ circle: [5, 5], radius: 1, velocity: [1e4, 0] }] },
    'obstacles[0] reaches a speed of 10000',
  ],
  [{ obstacles: [{ circle: [5, 5], radius: 0.01, spin: 100 }] }, 'obstacles[0] turns too far in a step'],
  [{ obstacles: new Array(257).fill({ circle: [5, 5], radius: 1, spin: 0 }) }, 'and the limit is 256'],
])('the change %# is refused, and leaves the run as it was', async (change, message) => {
  const simulation = await open({ box, dt: 0.05, fill: [{ count: 10 }] });
  const before = await simulation.save();
  await expect(simulation.set(change)).rejects.toThrow(message);
  expect(await simulation.save()).toEqual(before);
});

test('the wind tunnel has a bow shock before its cylinder, and a wake behind', async () => {
  const { simulation, obstacleForces } = await after(presets['wind-tunnel']({ count: 4000 }), 60);
  const { density } = await simulation.fields({ bins: [15, 5] });
  const [far, front, wake] = [0, 4, 7].map((column) => density[30 + column]);
  expect([front > 1.7 * far, wake < 0.6 * far, obstacleForces[0][0] > 0]).toEqual([true, true, true]);
});
