import { expect, test } from 'vitest';
import { JostleError, countDiscs, createSimulation, presets, withSettings } from '../../src/node.js';
import { measureAfter, open } from '../support/simulations.js';

const box = { width: 10, height: 10 };
const discs = [{ x: 5, y: 5 }];

test('the defaults are walls, no gravity, and discs of radius 0.5 and mass 1 at rest', async () => {
  const simulation = await open({ box, discs });
  expect(simulation.settings).toMatchObject({
    box: { origin: [0, 0], x: 'wall', y: 'wall' },
    gravity: [0, 0],
    restitution: 1,
    seed: 1,
    stochastic: { coefficient: 'kinetic', cellSize: 4 },
  });
  const columns = Object.entries(await simulation.read()).map(([name, column]) => [name, column[0]]);
  expect(Object.fromEntries(columns)).toEqual({
    id: 0,
    x: 5,
    y: 5,
    vx: 0,
    vy: 0,
    radius: 0.5,
    mass: 1,
    type: 0,
  });
});

test('values with a few digits read back as they were typed', async () => {
  const disc = { id: 7, x: -0.1, y: 3.33, vx: 0.7, vy: -1.25, radius: 0.35, mass: 39.948, type: 2 };
  const read = await (await open({ box: { ...box, origin: [-1, 0.5] }, dt: 0.01, discs: [disc] })).read();
  for (const [name, value] of Object.entries(disc)) expect(read[name][0]).toBe(value);
});

test('positions outside a periodic box are wrapped, and a disc may overlap a wall', async () => {
  const { x, y } = await (
    await open({
      box: { ...box, x: 'periodic' },
      discs: [
        { x: -31, y: 0.1 },
        { x: 10, y: 10 },
      ],
    })
  ).read();
  expect([...x, y[0]]).toEqual([9, 0, 0.1]);
  // The last place within the box, which is one whole unit from its wall.
  expect(y[1]).toBe(9.9999999);
});

test('what read() returns is a scene again, with the same hash', async () => {
  const scene = presets.gas({ count: 300 });
  const first = await open(scene);
  const again = await open({ box: scene.box, dt: scene.dt, discs: await first.read() });
  expect((await again.measure()).hash).toBe((await first.measure()).hash);
});

test('discs keep their ids, come back in their order, and filled ones follow', async () => {
  const columns = { id: [40, 7, 12], x: [1, 2, 2.5], y: [1, 5, 5] };
  const simulation = await open({ box, discs: columns, fill: [{ count: 2 }] });
  const { id, x } = await simulation.read();
  expect([...id]).toEqual([7, 12, 40, 41, 42]);
  expect([...x.slice(0, 3)]).toEqual([2, 2.5, 1]);
  expect(await simulation.pairs()).toEqual({ i: Uint32Array.of(7), j: Uint32Array.of(12) });
});

test.each([
  [1e-9, 1e-12, 1e-26],
  [1e7, 1e5, 1e24],
])('lengths of %d, times of %d and masses of %d give the same run', async (length, time, mass) => {
  const sceneIn = (length, time, mass) => ({
    box: { width: 20 * length, height: 20 * length },
    gravity: [0, (-0.1 * length) / time ** 2],
    fill: [{ count: 100, radius: 0.5 * length, mass, temperature: mass * (length / time) ** 2 }],
  });
  const [plain, scaled] = [
    await measureAfter(sceneIn(1, 1, 1), 20),
    await measureAfter(sceneIn(length, time, mass), 20),
  ];
  expect(scaled.collisions).toBe(plain.collisions);
  expect(scaled.time / time).toBeCloseTo(plain.time, 9);
  expect(scaled.temperature / mass / (length / time) ** 2).toBeCloseTo(plain.temperature, 4);
  expect(scaled.warnings).toEqual([]);
});

test.each([
  [{ segment: [-10, 20, 110, 80] }, 100, { x: 5, y: 90 }],
  [{ circle: [25, 5], radius: 1 }, 10, { x: 5, y: 9 }],
])('an obstacle is met wherever it wraps to on a periodic axis: %j', async (obstacle, side, disc) => {
  const scene = {
    box: { width: side, height: side, x: 'periodic' },
    dt: 0.1,
    obstacles: [obstacle],
    discs: [{ ...disc, vy: -side / 50 }],
  };
  expect((await measureAfter(scene, side === 10 ? 150 : 70)).wallCollisions).toBe(1);
});

test('a value that rounding moves by over 1% raises a warning', async () => {
  const heavy = [
    { x: 2, y: 2 },
    { x: 5, y: 5, mass: 1.5 },
    { x: 8, y: 8, vx: 1, mass: 1e6 },
  ];
  expect((await measureAfter({ box, discs: heavy }, 0)).warnings).toEqual([
    { code: 'rounded', message: expect.stringContaining('mass of 1.5'), key: 'mass' },
  ]);
});

test.each([
  [
    { box, discs, gravty: [0, 1] },
    'The scene has the unknown key "gravty"; the nearest known one is "gravity".',
  ],
  [
    { box: { Width: 1, height: 1 }, discs },
    'box has the unknown key "Width"; the nearest known one is "width".',
  ],
  [{ box, discs: [{ x: 1, y: 1, radius: -1 }] }, 'discs[0].radius must be a positive number, not -1.'],
  [{ box, discs: [{ x: '1', y: 1 }] }, 'discs[0].x must be a number, not the text "1".'],
  [{ box, discs: [{ x: 1 }] }, 'discs[0] needs the key "y".'],
  [{ box, discs: [[1, 1]] }, 'discs[0] must be an object, not a list of 2.'],
  [{ box, discs: { x: [1, NaN], y: [1, 1] } }, 'discs.x[1] must be a number, not NaN.'],
  [{ box, discs: { x: [1], y: [null] } }, 'discs.y[0] must be a number, not null.'],
  [{ box, discs: { x: [1], y: [1], id: [-1] } }, 'discs.id[0] must be a whole number'],
  [{ box, discs: { x: [1, 2], y: [1] } }, 'discs.y has 1 values, but discs.x has 2.'],
  [{ box, discs: { x: [1, 2], y: [1, 1], id: [3, 3] } }, 'Two discs have the id 3.'],
  [{ box, discs: { x: new DataView(new ArrayBuffer(8)), y: [1] } }, 'discs.x must be an array of numbers'],
  [{ box, discs, dt: Infinity }, 'dt must be a positive number'],
  [{ box, discs, gravity: [1] }, 'gravity must be [x, y], not a list of 1.'],
  [{ box, discs, restitution: 1.5 }, 'restitution must be a number from 0 to 1, not 1.5.'],
  [{ box, discs, version: 4 }, 'version must be 1 to 3'],
  [{ box: { ...box, x: 'open' }, discs }, 'box.x must be "periodic" or "wall", not the text "open".'],
  [null, 'The scene must be an object, not null.'],
  [
    {
      box,
      discs: [
        { x: 1, y: 1 },
        { x: 11, y: 1 },
      ],
    },
    'Disc 1 is beyond a wall: its x is 11',
  ],
  [
    { box: { width: 1.9, height: 10, x: 'periodic' }, discs: [{ x: 1, y: 1 }] },
    'box.width of 1.9 is periodic',
  ],
  [{ box: { width: 10, height: 1 }, discs: [{ x: 1, y: 0.5 }] }, 'box.height of 1 must be more than'],
  [{ box: { width: 1e9, height: 10 }, discs }, 'A radius of 0.5 is too small beside this box'],
  [{ box, discs: [...discs, { x: 1, y: 1, mass: 2e6 }] }, 'the limit is 1,048,576'],
  [{ box, discs: [{ x: 1, y: 1, mass: 1, density: 1 }] }, 'discs[0] has both "mass" and "density"'],
  [{ box, dt: 1, discs: [{ x: 1, y: 1, vx: 1e6 }] }, 'Disc 0 would move 1000000 diameters in a step'],
  [{ box, fill: [{ count: 120 }] }, 'The 120 discs of fill[0] do not fit'],
  [{ box, fill: [{ count: 105, radius: [0.4, 0.6] }] }, 'do not fit'],
  [{ box, fill: [{ count: 1, radius: [2, 1] }] }, 'fill[0].radius must have the smaller radius first.'],
  [{ box, fill: [{ count: 1, region: [0, 0, 11, 5] }] }, 'fill[0].region reaches outside the box.'],
  [{ box, fill: [{ count: 1e12 }] }, 'fill[0].count must be a whole number from 0 to 16777216'],
  [
    { box, fill: [{ count: 1e7 }, { count: 1e7 }] },
    'The scene has 20,000,000 discs, and the limit is 16,777,216.',
  ],
  [{ box, discs, obstacles: [{ circel: [1, 1], radius: 1 }] }, 'the nearest known one is "circle"'],
  [{ box, discs, obstacles: [{ segment: [0, 0, 1e9, 0] }] }, 'obstacles[0] is too large or too far out'],
  [
    { box: { ...box, y: 'periodic' }, discs, walls: { top: { velocity: 1 } } },
    'walls.top is set, but box.y is periodic',
  ],
  [{ box, discs, events: [{ step: 5, set: { seed: 2 } }] }, 'events[0].set has the unknown key "seed"'],
  [
    {
      box,
      discs,
      walls: { top: { oscillate: { amplitude: 1, period: 9 } } },
      events: [{ step: 5, set: { dt: 3 } }],
    },
    'In the event at step 5, walls.top.oscillate.period must last four steps',
  ],
])('a bad scene is refused in one sentence (%#)', async (scene, sentence) => {
  const error = await createSimulation(scene, { backend: 'cpu' }).catch((error) => error);
  expect(error).toBeInstanceOf(JostleError);
  expect(error.message).toContain(sentence);
  expect(error.message).toMatch(/^[^\n]+\.$/);
});

test('bad options are refused by name', async () => {
  await expect(createSimulation({ box, discs }, { method: 'tree' })).rejects.toThrow(
    'method must be "brute" or',
  );
  await expect(createSimulation({ box, discs }, { backned: 'cpu' })).rejects.toThrow('"backend"');
  await expect(createSimulation(presets.gas({ count: 3e6 }), { method: 'brute' })).rejects.toThrow(
    'at most 2,097,152',
  );
  expect(() => presets.gas({ count: 0.5 })).toThrow('count must be a whole number');
});

test('withSettings heats listed and filled discs, and leaves alone what is not given', () => {
  const scene = { box: { width: 9, height: 9 }, dt: 0.1, discs: [{ x: 1, y: 1 }], fill: [{ count: 3 }] };
  expect(withSettings(scene, { temperature: 2, seed: 5, dt: undefined })).toEqual({
    ...scene,
    seed: 5,
    temperature: 2,
    fill: [{ count: 3, temperature: 2 }],
  });
  expect(() => withSettings(scene, { count: 5 })).toThrow('unknown key "count"');
  expect([countDiscs(scene), countDiscs({ discs: { x: [1, 2], y: [1, 2] } }), countDiscs({})]).toEqual([
    4, 2, 0,
  ]);
});
