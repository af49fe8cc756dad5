import { expect, test } from 'vitest';
import { diffusionOf } from '../../src/index.js';
import { open } from '../support/simulations.js';
import { gas, mean, sum, times } from './support.js';

const BACKENDS = ['reference', 'cpu', 'gpu'];

/** From two unwrapped states, in floats. */
function byDefinition(before, after, type) {
  const followed = times(after.id.length, (i) => [i, before.id.indexOf(after.id[i])]).filter(
    ([, k]) => k >= 0,
  );
  const moves = followed.map(([i, k]) => [after.x[i] - before.x[k], after.y[i] - before.y[k]]);
  const masses = followed.map(([i]) => after.mass[i]);
  const drift = [0, 1].map((axis) => sum(moves.map((move, k) => masses[k] * move[axis])) / sum(masses));
  const chosen = moves.filter((_, k) => type === undefined || after.type[followed[k][0]] === type);
  return {
    count: chosen.length,
    msd: expect.closeTo(mean(chosen.map(([x, y]) => (x - drift[0]) ** 2 + (y - drift[1]) ** 2)), 9),
    drift: drift.map((part) => expect.closeTo(part, 9)),
  };
}

test.each(BACKENDS)('on the %s, free flight many times round the box is exact', async (backend) => {
  const discs = [
    { x: 1, y: 2, vx: 4 },
    { x: 7, y: 6, vx: -8, mass: 2 },
  ];
  const box = { width: 8, height: 8, x: 'periodic', y: 'periodic' };
  const simulation = await open({ box, dt: 0.125, discs }, { backend });
  await simulation.step(100);
  // They have moved by 50 and -100, and their centre by -50.
  expect(await simulation.displacement()).toMatchObject({
    time: 12.5,
    count: 2,
    msd: (100 ** 2 + 50 ** 2) / 2,
    drift: [-50, 0],
  });
  expect(await simulation.read({ images: true })).toMatchObject({
    x: Float64Array.of(3, 3),
    imageX: Int32Array.of(6, -12),
    imageY: Int32Array.of(0, 0),
  });
});

const fill = [
  { count: 60, velocity: [-1, 3] },
  { count: 20, type: 5, mass: 3 },
];

test.each([
  ['between walls', { box: { width: 20, height: 10 } }],
  [
    'where discs come and go',
    {
      box: { width: 20, height: 10, y: 'periodic' },
      walls: { left: { open: true }, right: { inflow: { density: 0.1 } } },
      events: [{ step: 30, add: [{ x: 5, y: 5, radius: 0.1 }] }],
    },
  ],
])('%s, it is as defined, and equal on all back ends', async (_, scene) => {
  const found = [];
  for (const backend of BACKENDS) {
    const simulation = await open({ ...scene, dt: 0.1, fill }, { backend });
    await simulation.step(20);
    await simulation.resetDisplacement();
    const before = await simulation.read({ unwrap: true });
    await simulation.step(30);
    for (const type of [undefined, 5]) {
      found.push(await simulation.displacement({ type }));
      expect(found.at(-1)).toMatchObject(byDefinition(before, await simulation.read({ unwrap: true }), type));
    }
    expect(found.slice(-2)).toEqual(found.slice(0, 2));
    expect(await simulation.displacement({ type: 9 })).toMatchObject({ count: 0, msd: 0 });
  }
});

test.each(['cpu', 'gpu'])('on the %s, a box that began empty has no disc to follow', async (backend) => {
  const simulation = await open({ box: { width: 9, height: 9 } }, { backend });
  await simulation.add([{ x: 1, y: 1 }]);
  const frame = await simulation.displacement();
  expect(frame).toMatchObject({ count: 0, msd: 0, drift: [0, 0] });
  expect(diffusionOf([frame, frame])).toBeNull();
});

test('a resumed run measures from its checkpoint', async () => {
  const first = await open(gas(50, 0.05, { dt: 0.2 }));
  await first.step(200);
  const second = await open(await first.save());
  await first.resetDisplacement();
  for (const simulation of [first, second]) await simulation.step(200);
  expect(await second.displacement()).toEqual(await first.displacement());
});

test('diffusionOf fits the late frames that have discs', () => {
  const frames = times(11, (time) => ({ time, count: 9, msd: time < 2 ? time * time : 8 * time - 5 }));
  expect(diffusionOf([...frames, { time: 99, count: 0, msd: 0 }])).toBeCloseTo(2, 9);
  expect(diffusionOf(frames.slice(0, 2), { from: 0 })).toBe(1 / 4);
  expect(diffusionOf(frames, { from: 10 })).toBeNull();
  expect(() => diffusionOf([1, 2])).toThrow('what displacement() gives');
});
