import { spawnSync } from 'node:child_process';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test, vi } from 'vitest';
import { METHODS, presets } from '../../src/node.js';
import { measureAfter, open, outcomeOf } from '../support/simulations.js';

test.each(METHODS)('%s gives the bits of the reference on any number of threads', async (method) => {
  const scene = presets.pile({ count: 1500, packing: 0.7, temperature: 30 });
  const right = outcomeOf(await measureAfter(scene, 30, { method, backend: 'reference' }));
  expect(right.collisions).toBeGreaterThan(1000);
  for (const threads of [1, 2, 5]) {
    const run = await measureAfter(scene, 30, { method, threads });
    expect([run.threads, outcomeOf(run)]).toEqual([threads, right]);
  }
});

test('a small scene takes one thread', async () => {
  expect((await open(presets.gas({ count: 1000 }))).threads).toBe(1);
});

test('a thread that dies ends the run with an error', async () => {
  const unref = vi.spyOn(Worker.prototype, 'unref');
  onTestFinished(() => unref.mockRestore());
  const simulation = await open(presets.gas({ count: 20_000 }), { threads: 2 });
  const running = simulation.step(1e9).catch((error) => error);
  await unref.mock.contexts[0].terminate();
  expect(await running).toMatchObject({ code: 'thread-lost' });
});

test('threads do not keep Node alive', () => {
  const program = `import { createSimulation, presets } from 'jostle2d/node';
    const simulation = await createSimulation(presets.gas(), { backend: 'cpu', threads: 3 });
    await simulation.step(3);
    console.log(simulation.threads + ' threads');`;
  const { status, stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', program], {
    encoding: 'utf8',
    timeout: 60_000,
  });
  expect([status, stdout]).toEqual([0, '3 threads\n']);
});
