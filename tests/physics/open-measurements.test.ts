// Measurements where discs come and go. A closed scene with the same discs is the oracle.
import { expect, test } from 'vitest';
import { theory } from '../../src/index.js';
import { open } from '../support/simulations.js';
import { gas, times } from './support.js';

const box = { width: 30, height: 20, y: 'periodic' };
const channel = {
  box,
  dt: 0.05,
  walls: { left: { inflow: { density: 0.2, velocity: [5, 0], type: 1 } }, right: { open: true } },
  fill: [{ count: 100 }],
};

const readingsOf = async (simulation, type) => ({
  bondOrder: await simulation.bondOrder({ type }),
  speeds: await simulation.speeds({ type, component: 'x', bins: 4, max: 8 }),
  fields: await simulation.fields({ type, bins: 2 }),
  pairs: await simulation.pairCorrelation({ type, bins: 4, max: 4 }),
  count: (await simulation.measure({ type })).count,
});

test('they are of the discs that are there, with the types that those have now', async () => {
  const found = [];
  for (const backend of ['reference', 'cpu', 'gpu']) {
    const simulation = await open(channel, { backend });
    await simulation.step(100);
    await simulation.update([{ id: (await simulation.read()).id[3], type: 1 }]);
    found.push([await readingsOf(simulation, undefined), await readingsOf(simulation, 1)]);
    expect(found.at(-1)).toEqual(found[0]);
    if (backend !== 'reference') continue;
    const discs = await simulation.read();
    const closed = await open({ box: { ...box, origin: [-1, 0], width: 32 }, discs });
    expect(found[0][1].count).toBe(discs.type.filter(Boolean).length);
    expect(discs.id.at(-1)).toBeGreaterThan(discs.id.length); // some have gone
    for (const [k, type] of [undefined, 1].entries()) {
      const { local } = await closed.bondOrder({ type });
      expect([...found[0][k].bondOrder.local]).toEqual([...local].map((value) => expect.closeTo(value, 4)));
    }
  }
});

test.each(['reference', 'cpu', 'gpu'])('on the %s, an empty box measures 0', async (backend) => {
  const simulation = await open({ box, dt: 0.1 }, { backend });
  await simulation.resetAverages();
  await simulation.step(backend === 'gpu' ? 2 : 300);
  for (const type of [undefined, 0]) {
    const { bondOrder, speeds, fields, pairs, count } = await readingsOf(simulation, type);
    expect(bondOrder).toEqual({ global: 0, local: new Float64Array(0) });
    expect(new Set([count, ...speeds.density, ...fields.temperature, ...pairs.g])).toEqual(new Set([0]));
  }
  const { collisionRate, errors, warnings } = await simulation.measure();
  expect([collisionRate, errors.compressibility]).toEqual([0, null]);
  expect(errors.collisionRate).toBe(backend === 'gpu' ? null : 0);
  expect(warnings.map(({ code }) => code)).not.toContain('drifting');
});

test('the collision rate is over the mean count, and not the last', async () => {
  const simulation = await open(gas(400, 0.3, { dt: 0.05 }));
  await simulation.step(100);
  await simulation.resetAverages();
  await simulation.step(1000);
  await simulation.remove(times(400, Number));
  await simulation.step(1000);
  expect((await simulation.measure()).collisionRate / theory.collisionRate(0.3, 1)).toBeCloseTo(1, 1);
});
