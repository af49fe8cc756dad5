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

test('a run asks only for the memory that it needs, and moves to a larger one as it grows', async () => {
  const { Memory } = WebAssembly;
  const asked = vi.spyOn(WebAssembly, 'Memory').mockImplementation(function (limits) {
    return new Memory(limits);
  });
  onTestFinished(() => asked.mockRestore());
  const scene = { box: { width: 1000, height: 1000 }, dt: 0.1, discs: [{ x: 1, y: 1 }] };
  const column = (value) => Float64Array.from({ length: 90_000 }, (_, k) => value(k));
  const x = column((k) => 5 + 1.1 * (k % 300));
  const discs = { x, y: column((k) => 5 + 1.1 * Math.floor(k / 300)), vx: column((k) => k % 3) };
  const hashes = [];
  for (const threads of [1, 2]) {
    const simulation = await open(scene, { threads });
    await simulation.add(discs);
    await simulation.step(3);
    hashes.push((await simulation.measure()).hash);
  }
  expect(hashes[1]).toBe(hashes[0]);
  const [plain, first, ...later] = asked.mock.calls.map(([{ maximum }]) => maximum / 16);
  expect(plain).toBeNaN();
  expect(first).toBeLessThan(300);
  expect(later.at(-1)).toBeGreaterThan(2 * first);
});

test('with no memory for WebAssembly a run takes the reference, and says so', async () => {
  const scene = presets.gas({ count: 100 });
  const right = await measureAfter(scene, 5);
  const refused = vi.spyOn(WebAssembly, 'Memory').mockImplementation(function () {
    throw new RangeError('could not allocate memory');
  });
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => [refused, warn].forEach((spy) => spy.mockRestore()));
  const simulation = await open(scene, { threads: 2 });
  await simulation.step(5);
  const { backend, hash, warnings } = await simulation.measure();
  expect([backend, hash, warnings.map(({ code }) => code)]).toEqual(['reference', right.hash, ['no-memory']]);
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
