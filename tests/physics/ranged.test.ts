import { createSimulation } from 'jostle2d/node';
import { describe, expect, test } from 'vitest';
import { after, codesOf, film, largest, relativeError, simulate, sum } from './support.js';

const box = { width: 20, height: 20 };
const periodic = { ...box, x: 'periodic', y: 'periodic' };
const lennardJones = { types: [0, 0], lennardJones: { epsilon: 1 } };
const table = { types: [0, 1], force: { distance: [0, 1, 3], value: [10, 0, -1] } };
const pair = (distance, more = {}) => [
  { x: 5, y: 10 },
  { x: 5 + distance, y: 10, ...more },
];
const totalOf = ({ kineticEnergy, potentialEnergy }) => kineticEnergy + potentialEnergy;

describe('a potential', () => {
  test.each([
    [0.5, 5, 0.25],
    [2, -0.5, -0.75],
    [2.9, -0.95, -0.0975],
    [3.1, 0, 0],
  ])(
    'gives its force and its energy at a distance of %s, to unequal masses',
    async (distance, force, energy) => {
      const scene = { box, dt: 0.001, interactions: [table], discs: pair(distance, { type: 1, mass: 4 }) };
      expect((await after(scene, 0)).potentialEnergy).toBeCloseTo(energy, 6);
      const { vx } = await after(scene, 10);
      expect(vx[0] / 0.01).toBeCloseTo(-force, 2);
      expect((4 * vx[1]) / 0.01).toBeCloseTo(force, 2);
    },
  );

  test.each([
    [1, 1, 1],
    [3.4e-10, 1.65e-21, 6.6e-26],
    [20, 5e4, 3],
  ])('keeps the energy of two discs that start at rest, with sigma %s', (sigma, epsilon, mass) => {
    const discs = pair(1.5).map(({ x, y }) => ({ x: x * sigma, y: y * sigma, radius: sigma / 2, mass }));
    const scene = {
      box: { width: 20 * sigma, height: 20 * sigma },
      discs,
      interactions: [{ types: [0, 0], lennardJones: { epsilon } }],
    };
    return simulate(scene, async (simulation) => {
      const start = await simulation.measure();
      expect(start.potentialEnergy / epsilon).toBeCloseTo(
        4 * (1.5 ** -12 - 1.5 ** -6 - 2.5 ** -12 + 2.5 ** -6),
        5,
      );
      const frames = await film(simulation, 20, 100, () => simulation.measure());
      expect(largest(frames.map(({ kineticEnergy }) => kineticEnergy / epsilon))).toBeGreaterThan(0.3);
      expect(
        largest(frames.map((frame) => Math.abs(totalOf(frame) - totalOf(start)) / epsilon)),
      ).toBeLessThan(0.001);
      expect(frames.flatMap(codesOf)).toEqual([]);
    });
  });

  test('takes sigma from the sizes of its types, in a scene and in an event', () =>
    simulate(
      { box, discs: pair(9, { type: 1, radius: 1.5 }), interactions: [{ ...lennardJones, types: [0, 1] }] },
      async (simulation) => {
        expect(simulation.settings.interactions[0].lennardJones).toEqual({ epsilon: 1, sigma: 2, cutoff: 5 });
        await simulation.set({ interactions: [{ ...lennardJones, types: [1, 1] }] });
        expect(simulation.settings.interactions[0].lennardJones.sigma).toBe(3);
      },
    ));

  test.each([
    ['larger than its discs', { count: 60 }, { epsilon: 1, sigma: 2 }, 1],
    ['denser than hard discs can be', { count: 480 }, { epsilon: 1 }, 15],
  ])('gets a fill of moderate energy where it is %s', async (_, fill, given, most) => {
    const scene = { box: periodic, fill: [fill], interactions: [{ types: [0, 0], lennardJones: given }] };
    expect((await after(scene, 0)).potentialEnergy / fill.count).toBeLessThan(most);
  });

  test('keeps a source from putting discs into its core', async () => {
    const interactions = [{ types: [0, 0], lennardJones: { epsilon: 1, sigma: 2 } }];
    const end = await after(
      { box, interactions, emitters: [{ region: [5, 5, 15, 15], rate: 50, limit: 30 }] },
      1500,
    );
    expect(end.count).toBeGreaterThan(20);
    expect(end.temperature).toBeLessThan(3);
  });

  test('has a stress whose mean is the pressure', () =>
    simulate({ box: periodic, interactions: [lennardJones], fill: [{ count: 300 }] }, async (simulation) => {
      await simulation.step(500);
      await simulation.resetAverages();
      await simulation.step(1);
      const [{ compressibility, temperature }, { stressXX, stressYY }] = [
        await simulation.measure(),
        await simulation.fields({ bins: 1 }),
      ];
      expect(
        relativeError((stressXX[0] + stressYY[0]) / 2, (compressibility * temperature * 300) / 400),
      ).toBeLessThan(0.005);
    }));

  test('warns of a given step that is too long for it', async () => {
    const scene = { box: periodic, interactions: [lennardJones], fill: [{ count: 200 }] };
    expect(codesOf(await after({ ...scene, dt: 0.005 }, 50))).toEqual([]);
    expect(codesOf(await after({ ...scene, dt: 0.03 }, 0))).toEqual(['coarse-step']);
  });
});

describe('bonds', () => {
  const bond = { ids: [1, 0], stiffness: 10, length: 2 };

  test('tell how hard they pull, and hold their energy', () =>
    simulate({ box, discs: pair(3), bonds: [bond] }, async (simulation) => {
      expect(await simulation.bonds()).toMatchObject({
        i: Uint32Array.of(0),
        j: Uint32Array.of(1),
        force: Float64Array.of(10),
      });
      await simulation.advance(0.3);
      expect(totalOf(await simulation.measure())).toBeCloseTo(5, 2);
    }));

  test.each([
    [6.6, 0],
    [6.8, 1],
  ])('break when they pull harder than a maxForce of %s', (maxForce, left) =>
    // The greatest pull is the speed times the root of stiffness and reduced mass: 6.71.
    simulate({ box, discs: pair(2, { vx: 3 }), bonds: [{ ...bond, maxForce }] }, async (simulation) => {
      await simulation.advance(1);
      const resumed = await simulate(await simulation.save(), (again) => again.bonds());
      expect([(await simulation.bonds()).i.length, resumed.i.length]).toEqual([left, left]);
    }),
  );

  test('come with calls, go with their discs, and replay', async () => {
    const scene = { box, discs: pair(3) };
    const [events, step, hash] = await simulate(scene, async (simulation) => {
      const [id] = await simulation.add([{ x: 12, y: 10 }]);
      await simulation.bond([bond]);
      await simulation.bond([{ ...bond, ids: [1, id] }]);
      await simulation.step(20);
      await expect(simulation.bond([{ ...bond, ids: [1, 9] }])).rejects.toMatchObject({ key: 'bond[0].ids' });
      await simulation.remove([0]);
      await simulation.step(20);
      expect([...(await simulation.bonds()).i]).toEqual([1]);
      await simulation.set({ bonds: [] });
      await simulation.step(20);
      expect((await simulation.bonds()).i).toHaveLength(0);
      return [simulation.events, 60, (await simulation.measure()).hash];
    });
    expect((await after({ ...scene, events }, step)).hash).toBe(hash);
  });

  test('of an event may join the discs that it adds', async () => {
    const events = [{ step: 2, add: [{ x: 12, y: 10 }], bond: [{ ...bond, ids: [1, 2] }] }];
    const end = await after({ box, discs: pair(3), events }, 2);
    expect([end.potentialEnergy, codesOf(end)]).toEqual([20, []]);
  });

  test.each([45, 330])('of a fill of %s start at their length, with no overlap', (count) =>
    simulate(
      { box: { ...box, x: 'periodic' }, fill: [{ count, chain: { discs: 10, stiffness: 1 } }] },
      async (simulation) => {
        const { force } = await simulation.bonds();
        expect(force).toHaveLength(count - Math.ceil(count / 10));
        expect(largest(force.map(Math.abs))).toBeLessThan(1e-4);
        expect((await simulation.pairs()).i).toHaveLength(0);
      },
    ),
  );

  test.each([
    [600, 3, 6],
    [950, 83, 1.2],
    [1590, 35, 1.5],
  ])('of a fill of %s leave room for %s discs of radius %s', (beads, count, radius) => {
    const fill = [
      { count: beads, chain: { discs: 10, stiffness: 1 } },
      { count, radius },
    ];
    return simulate({ box: { width: 50, height: 50 }, fill }, async (simulation) =>
      expect((await simulation.pairs()).i).toHaveLength(0),
    );
  });
});

describe.each(['hard', 'soft'])('with %s contacts', (contact) => {
  test.each([{}, { velocity: [0.1, 0] }])('a membrane lets only its types through: %j', async (motion) => {
    const discs = [
      { x: 8, y: 5, vx: 1 },
      { x: 8, y: 15, vx: 1, type: 3 },
    ];
    const obstacles = [{ segment: [10, 0, 10, 20], passes: [3, 31], ...motion }];
    const x = await simulate({ box, contact, discs, obstacles }, async (simulation) => {
      await simulation.advance(5);
      return (await simulation.read()).x;
    });
    expect(x[0]).toBeLessThan(10);
    expect(x[1]).toBeCloseTo(13, 3);
  });

  test.each([
    [0.5, 3],
    [4, 3],
    [10, 5],
  ])('a disc that meets a bumper at %s leaves at %s', (vx, leaving) =>
    simulate(
      {
        box: { width: 60, height: 20 },
        contact,
        restitution: 0.5,
        discs: [{ x: 50, y: 10, vx }],
        obstacles: [{ circle: [52, 10], radius: 1, kick: 3 }],
      },
      async (simulation) => {
        await simulation.advance(2);
        expect(relativeError(-(await simulation.read()).vx[0], leaving)).toBeLessThan(0.03);
      },
    ),
  );

  test('the torque on an obstacle is the angular momentum that the discs have lost', () => {
    const rough = contact === 'soft' && { friction: 0.5, rollingFriction: 0.2 };
    const scene = {
      box,
      contact,
      ...rough,
      discs: [{ x: 12, y: 12, vx: 0.5, vy: -1, mass: 2 }],
      obstacles: [{ segment: [5, 10, 18, 10], pivot: [7, 9] }],
    };
    return simulate(scene, async (simulation) => {
      const turning = ({ x, y, vx, vy, spin }) =>
        2 * ((x[0] - 7) * vy[0] - (y[0] - 9) * vx[0] + (spin?.[0] ?? 0) / 8);
      const before = turning(await simulation.read());
      await simulation.advance(3);
      const { obstacleTorques } = await simulation.measure();
      expect(relativeError(3 * obstacleTorques[0], before - turning(await simulation.read()))).toBeLessThan(
        0.002,
      );
    });
  });

  test('a reaction uses each disc once, and gives the types in their order', async () => {
    const fill = [{ count: 100, type: 1 }, { count: 120 }];
    const end = await after(
      { box, contact, fill, interactions: [{ types: [1, 0], become: [2, 3] }] },
      contact === 'soft' ? 1500 : 150,
    );
    const counts = [0, 1, 2, 3].map((type) => end.type.filter((one) => one === type).length);
    expect(counts[2]).toBeGreaterThan(50);
    expect([counts[3], counts[1] + counts[2]]).toEqual([counts[2], 100]);
    expect(end.type.subarray(0, 100).includes(3)).toBe(false);
  });

  test('a free piston and its gas keep their energy', () =>
    simulate(
      {
        box: { width: 20, height: 50 },
        contact,
        fill: [{ count: 100 }],
        walls: { top: { pressure: 0.25, mass: 50 } },
      },
      async (simulation) => {
        // The piston itself has none of it where it turns round.
        const frames = await film(simulation, 100, Math.ceil(0.6 / simulation.settings.dt), async () => [
          (await simulation.measure()).kineticEnergy,
          simulation.settings.faces[3],
        ]);
        const totals = frames.map(([kinetic, height]) => kinetic + 0.25 * 20 * height);
        expect(relativeError(largest(totals.slice(20)), 100 + 0.25 * 20 * 50)).toBeLessThan(0.01);
        expect(Math.min(...frames.map(([, height]) => height))).toBeLessThan(45);
      },
    ));
});

test('a thermostat brings light and heavy discs to its temperature, with the stochastic method too', async () => {
  const fill = [
    { count: 400, temperature: 0 },
    { count: 400, mass: 20, type: 1, temperature: 9 },
  ];
  const scene = { box: { width: 80, height: 80 }, fill, thermostat: { temperature: 3, rate: 1 } };
  const run = async (simulation) => {
    await simulation.advance(5);
    for (const type of [0, 1]) {
      const temperatures = await film(
        simulation,
        15,
        40,
        async () => (await simulation.measure({ type })).temperature,
      );
      expect(relativeError(sum(temperatures) / 15, 3)).toBeLessThan(0.05);
    }
  };
  await simulate(scene, run, 'stochastic');
});

test('a swimmer goes along its angle, at its force over its drag', async () => {
  const scene = {
    box: periodic,
    discs: [{ x: 1, y: 1, angle: 2, mass: 2 }],
    damping: 4,
    propulsion: [{ type: 0, force: 6 }],
  };
  const { vx, vy } = await after(scene, 1500);
  expect(Math.atan2(vy[0], vx[0])).toBeCloseTo(2, 3);
  expect(relativeError(Math.hypot(vx[0], vy[0]), 0.75)).toBeLessThan(0.011);
});

test.each([
  [
    { interactions: [{ types: [0, 0], force: { distance: [0, 2, 1], value: [1, 1, 1] } }] },
    'interactions[0].force.distance',
    /must increase/,
  ],
  [
    { interactions: [{ types: [0, 0], force: { distance: [0, 2], value: [1] } }] },
    'interactions[0].force.value',
    /1 values/,
  ],
  [{ interactions: [{ ...lennardJones, ...table }] }, 'interactions[0]', /both/],
  [
    { interactions: [{ types: [0, 0], lennardJones: { epsilon: 1, cutoff: 11 } }] },
    'interactions[0].lennardJones.cutoff',
    /half of the periodic/,
  ],
  [{ interactions: [{ ...lennardJones, become: [1, 1] }] }, 'interactions[0].become', /collide/],
  [{ interactions: [{ types: [0, 0], minEnergy: 1 }] }, 'interactions[0].become', /no types/],
  [{ bonds: [{ ids: [0, 7], stiffness: 1 }] }, 'bonds[0].ids', /7, which is not there/],
  [{ bonds: [{ ids: [0, 0], stiffness: 1 }] }, 'bonds[0].ids', /different/],
  [{ bonds: [{ ids: [0, 1], stiffness: 1, length: 10 }] }, 'bonds', /too long/],
  [{ cohesion: { force: 1, range: 5 } }, 'cohesion.range', /within 2/],
  [{ walls: { top: { pressure: 1, velocity: -1 } } }, 'walls.top.velocity', /leave out/],
  [
    { walls: { top: { pressure: 1 } }, emitters: [{ region: [0, 0, 5, 5], rate: 1 }] },
    'walls.top.pressure',
    /emitters\[0\]/,
  ],
  [{ obstacles: [{ circle: [1, 1], radius: 1, passes: [32] }] }, 'obstacles[0].passes[0]', /0 to 31/],
  [{ method: 'stochastic', interactions: [lennardJones] }, 'interactions[0].lennardJones', /stochastic/],
  [
    { method: 'stochastic', events: [{ step: 5, bond: [{ ids: [0, 1], stiffness: 1 }] }] },
    'bonds',
    /stochastic/,
  ],
  [
    { method: 'stochastic', obstacles: [{ circle: [1, 1], radius: 1, passes: [0] }] },
    'obstacles[0].passes',
    /stochastic/,
  ],
])('%j is refused at its key', async (settings, key, message) => {
  const scene = { box: { ...box, x: 'periodic' }, discs: pair(3), ...settings };
  await expect(createSimulation(scene, { backend: 'cpu' })).rejects.toMatchObject({
    code: 'bad-input',
    key,
    message: expect.stringMatching(message),
  });
});

describe('the limit of brute force with a potential', () => {
  const scene = { box: { width: 2000, height: 2000 }, interactions: [lennardJones], discs: pair(3) };
  const brute = { method: 'brute', backend: 'cpu' };

  test.each([
    { emitters: [{ region: [20, 20, 60, 60], rate: 100 }] },
    { walls: { right: { inflow: { density: 0.02, temperature: 1 } } } },
  ])('does not count the discs that a source has yet to bring: %j', async (source) => {
    const [byBrute, byGrid] = [
      await after({ ...scene, ...source }, 100, 'brute'),
      await after({ ...scene, ...source }, 100, 'grid'),
    ];
    expect(byBrute.added).toBeGreaterThan(0);
    expect(byBrute.hash).toBe(byGrid.hash);
  });

  test('counts those that are there', async () => {
    await expect(createSimulation({ ...scene, fill: [{ count: 65_535 }] }, brute)).rejects.toThrow('65,536');
  });
});
