// A run's method belongs to the run.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { METHODS, createSimulation } from '../../src/node.js';
import { open } from '../support/simulations.js';

const GAS = { box: { width: 20, height: 20, x: 'periodic', y: 'periodic' }, fill: [{ count: 60 }] };
const released = (name) => readFileSync(new URL(`../fixtures/${name}.jostle`, import.meta.url));

async function savedAfter(steps, source, options) {
  const simulation = await open(source, options);
  await simulation.step(steps);
  return simulation.save();
}

/** The method in the results, and their warnings about it. */
async function methodOf(source, options) {
  const { method, warnings } = await (await open(source, options)).measure();
  return [method, ...warnings.filter(({ code }) => code.startsWith('method-')).map(({ message }) => message)];
}

const changed = (from, to) => expect.stringContaining(`changed from ${from} to ${to}`);

describe.each([
  ['a scene', async (method) => ({ ...GAS, method })],
  ['a checkpoint', (method) => savedAfter(10, GAS, { method })],
])('%s', (_, sourceWith) => {
  test.each(METHODS)('holds the method %s', async (method) => {
    expect(await methodOf(await sourceWith(method))).toEqual([method]);
  });

  test('takes another exact method with no word', async () => {
    expect(await methodOf(await sourceWith('brute'), { method: 'neighbors' })).toEqual(['neighbors']);
  });

  test.each([
    ['stochastic', 'grid'],
    ['neighbors', 'stochastic'],
  ])('names a change from %s to %s', async (from, to) => {
    expect(await methodOf(await sourceWith(from), { method: to })).toEqual([to, changed(from, to)]);
  });
});

test('a scene with no method takes grid, or any other with no word', async () => {
  expect(await methodOf(GAS)).toEqual(['grid']);
  expect(await methodOf(GAS, { method: 'stochastic' })).toEqual(['stochastic']);
});

test("a scene's method runs as the option does", async () => {
  expect(await savedAfter(40, { ...GAS, method: 'stochastic' })).toEqual(
    await savedAfter(40, GAS, { method: 'stochastic' }),
  );
});

test('an unknown method in a scene is refused', async () => {
  await expect(createSimulation({ ...GAS, method: 'quick' })).rejects.toMatchObject({ key: 'method' });
});

test('the last change stays named in later checkpoints', async () => {
  const once = await savedAfter(10, { ...GAS, method: 'stochastic' }, { method: 'grid' });
  expect(await methodOf(once)).toEqual(['grid', changed('stochastic', 'grid')]);
  expect(await methodOf(once, { method: 'stochastic' })).toEqual([
    'stochastic',
    changed('grid', 'stochastic'),
  ]);
});

test('a run that turns exact takes the shorter step of an exact one at once', async () => {
  const thin = { ...GAS, box: { ...GAS.box, width: 200, height: 200 }, fill: [{ count: 300 }] };
  const sampled = await savedAfter(40, thin, { method: 'stochastic' });
  const dtOf = async (source, method) => (await open(source, { method })).settings.dt;
  expect(await dtOf(sampled)).toBeGreaterThan(3 * (await dtOf(thin)));
  expect(await dtOf(sampled, 'grid')).toBeLessThan(1.3 * (await dtOf(thin)));
});

test('walls that have stopped stay named after a change of method', async () => {
  const stopped = await savedAfter(0, released('format-2/crushed'));
  const { warnings } = await (await open(stopped, { method: 'stochastic' })).measure();
  expect(warnings.map(({ code }) => code)).toContain('wall-stopped');
});

describe('a checkpoint of an earlier release', () => {
  const old = released('format-1/stochastic');

  test('says which method it assumed', async () => {
    expect(await methodOf(old)).toEqual(['grid', expect.stringMatching(/does not say.*goes on with grid/)]);
  });

  test.each(METHODS)('takes %s with no word', async (method) => {
    expect(await methodOf(old, { method })).toEqual([method]);
  });

  test('holds that method once it is saved anew', async () => {
    const saved = await savedAfter(10, old);
    expect(await methodOf(saved)).toEqual(['grid']);
    expect(await methodOf(saved, { method: 'stochastic' })).toEqual([
      'stochastic',
      changed('grid', 'stochastic'),
    ]);
  });
});
