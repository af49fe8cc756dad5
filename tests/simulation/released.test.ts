// What users have stored must open in every later release. Never change the files in fixtures/format-*.
// tests/demo opens the link among them.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { BACKENDS, readSource } from '../../src/node.js';
import { open } from '../support/simulations.js';

const openFixture = (name, backend) =>
  open(readSource(readFileSync(new URL(`../fixtures/${name}`, import.meta.url))).source, { backend });

describe.each(BACKENDS)('on the %s', (backend) => {
  test.each([
    ['format-2/scene.json', 100, '23fb7d02d66453dc'],
    ['format-2/run.jostle', 60, '23fb7d02d66453dc'],
    ['format-3/open.json', 100, 'e495788cb9d5676b'],
    ['format-3/open.jostle', 50, 'e495788cb9d5676b'],
    ['format-3/grains.json', 350, '2b22311869cafe94'],
    ['format-3/grains.jostle', 50, '2b22311869cafe94'],
  ])('%s replays to its hash', async (name, steps, hash) => {
    const simulation = await openFixture(name, backend);
    await simulation.step(steps);
    expect((await simulation.measure()).hash).toBe(hash);
  });
});

test('a scene of version 1 opens whole', async () => {
  const simulation = await openFixture('format-1/scene.json');
  expect([simulation.count, simulation.events.length, simulation.settings.obstacles.length]).toEqual([
    51, 2, 2,
  ]);
});

test('a checkpoint of format 1 opens whole', async () => {
  const simulation = await openFixture('format-1/run.jostle');
  const first = Object.entries(await simulation.read()).map(([name, column]) => [name, column[0]]);
  expect(Object.fromEntries(first)).toEqual({
    id: 0,
    x: 3.100734,
    y: 14.7177975,
    vx: 1.04456796875,
    vy: -0.51696171875,
    radius: 2.5,
    mass: 30,
    type: 3,
  });
  expect(simulation.settings).toMatchObject({
    step: 30,
    time: 1.1,
    dt: 0.03,
    faces: [-4, 1.2209055, 20, 20.56],
    forces: [{ at: [8, 12], radius: 6, strength: -3 }],
    stochastic: { coefficient: 'kinetic', cellSize: 3 },
  });
  expect([simulation.count, simulation.events.map(({ step }) => step)]).toEqual([51, [40]]);
});
