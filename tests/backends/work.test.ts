// The counts of a stage's work.
import { expect, onTestFinished, test } from 'vitest';
import { shortened } from '../../scripts/wgsl-minify.js';
import { packed } from '../../scripts/wgsl-pack.js';
import count from '../../shaders/yardstick/count.wgsl';
import { instrumented } from '../../src/backends/gpu/instrument.js';
import { Yardstick } from '../../src/backends/gpu/yardstick.js';
import { countWork, withCounter } from '../../src/compare/work.js';
import { openDevice, presets } from '../../src/node.js';
import { measureAfter, open, ownDevice } from '../support/simulations.js';

test('are what can be worked out by hand', async () => {
  const yardstick = new Yardstick(await openDevice());
  onTestFinished(() => yardstick.destroy());
  // All in one cell.
  await yardstick.load({ side: 9, discs: new Float32Array(4 * 200) }, 1);
  const dispatches = yardstick.dispatches.slice(0, 1);
  const work = await withCounter(yardstick.device, (counter) => {
    counter.runCounting(yardstick, dispatches);
    return counter.add(dispatches);
  });
  expect(work).toEqual([
    {
      stage: 'count',
      dispatches: 1,
      read: 200 * 16 + 32,
      written: 200 * 4 + 32,
      atomics: 200,
      invocations: 200,
    },
  ]);
});

test('find the same accesses in minified code', () => {
  const small = new Function(`return ${packed([count], '', shortened)}`)()(count.name);
  const accessesIn = (shader) =>
    instrumented(shader)
      .match(/\d+, \d+, \d\)\]|work_atomic\(/g)
      .sort();
  expect(accessesIn(small)).toEqual(accessesIn(count));
});

test('leave the run as it would have been', async () => {
  const gas = presets.gas({ count: 300, dt: 0.1 });
  const simulation = await open(gas, { backend: 'gpu' });
  expect((await countWork(simulation, 3)).map(({ stage }) => stage)).toContain('search-grid');
  expect((await simulation.measure()).hash).toBe((await measureAfter(gas, 3)).hash);
});

test('are left out on a device with the least limits', async () => {
  expect(await withCounter(await ownDevice(), () => Promise.reject())).toBeUndefined();
});
