// That the errors have the right size is checked by validation/experiments/errors.mjs.
import { expect, test } from 'vitest';
import { presets, theory } from '../../src/index.js';
import { open, outcomeOf } from '../support/simulations.js';

const gas = presets.gas({ count: 200 });
const walled = { ...gas, box: { ...gas.box, y: 'wall' } };

async function measureOver(scene, batches, options = {}) {
  const simulation = await open(scene, options);
  await simulation.resetAverages();
  for (const steps of batches) await simulation.step(steps);
  return simulation.measure();
}

const heated = {
  ...gas,
  box: { ...gas.box, x: 'wall', y: 'wall' },
  walls: { left: { temperature: 1 }, top: { temperature: 1 } },
};

test('shear, heat and the forces on obstacles have errors too, equal on every back end', async () => {
  const { errors } = await measureOver(heated, [270]);
  const { wallShear, wallHeat } = errors;
  const pegged = await measureOver({ ...gas, obstacles: [{ circle: [5, 5], radius: 2 }] }, [270]);
  const { obstacleForces } = pegged.errors;
  expect(Math.min(wallShear.left, wallShear.top, wallHeat.top, ...obstacleForces[0])).toBeGreaterThan(0);
  for (const backend of ['gpu', 'reference'])
    expect((await measureOver(heated, [270], { backend })).errors).toEqual(errors);
});

test('errors are equal on every back end and for any batches, and change nothing else', async () => {
  const whole = await measureOver(walled, [270]);
  expect(whole.errors.wallPressure).toMatchObject({ left: 0, top: expect.toSatisfy((error) => error > 0) });
  for (const backend of ['gpu', 'reference'])
    expect(outcomeOf(await measureOver(walled, [1, 31, 100, 138], { backend }))).toEqual(outcomeOf(whole));
  const plain = await open(walled);
  await plain.step(270);
  expect(outcomeOf(await plain.measure())).toEqual({
    ...outcomeOf(whole),
    errors: expect.objectContaining({ collisionRate: null }),
  });
});

test('they need eight blocks, and shrink with the root of the time', async () => {
  expect((await measureOver(gas, [200])).errors.compressibility).toBeNull();
  const [short, long] = [await measureOver(gas, [1000]), await measureOver(gas, [16_000])];
  expect(short.errors.compressibility / long.errors.compressibility).toSatisfy(
    (ratio) => ratio > 2.5 && ratio < 6,
  );
  expect(long.collisionRate / theory.collisionRate(0.3, 1)).toBeCloseTo(1, 1);
  expect([...short.warnings, ...long.warnings]).toEqual([]);
});

test('a gas that is warming up is mostly said to drift, and never once it is warm', async () => {
  const said = [0, 0];
  for (let seed = 1; seed <= 8; seed++) {
    const walls = { top: { temperature: 4 }, bottom: { temperature: 4 } };
    const simulation = await open({ ...walled, seed, walls });
    for (const [k, steps] of [1500, 8000].entries()) {
      await simulation.resetAverages();
      await simulation.step(steps);
      said[k] += (await simulation.measure()).warnings.some(({ code }) => code === 'drifting');
      await simulation.step(3000);
    }
  }
  expect(said[0]).toBeGreaterThanOrEqual(6);
  expect(said[1]).toBe(0);
});
