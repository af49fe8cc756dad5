// What a game does in every frame, and what a caller passes by mistake.
import { expect, test } from 'vitest';
import { presets } from '../../src/node.js';
import { node, root } from '../package/consumer.js';
import { open } from '../support/simulations.js';

const scene = { box: { width: 100, height: 100 }, dt: 0.05, discs: [{ x: 1, y: 1, vx: 1 }] };

test('a list that is set in every frame is recorded, and replays', async () => {
  const pegs = Array.from({ length: 500 }, (_, k) => ({
    circle: [5 + 4 * (k % 23), 5 + 4 * Math.floor(k / 23)],
    radius: 1,
  }));
  const withPaddle = (frame) => pegs.with(250, { segment: [frame, 2, frame + 5, 2] });
  const simulation = await open({ ...scene, obstacles: pegs });
  for (let frame = 0; frame < 50; frame++) {
    await simulation.set({ obstacles: withPaddle(frame) });
    await simulation.step();
  }
  expect(simulation.events.at(-1).set.obstacles).toMatchObject(withPaddle(49));
  const replay = await open({ ...scene, obstacles: pegs, events: simulation.events });
  await replay.step(50);
  expect((await replay.measure()).hash).toBe((await simulation.measure()).hash);
});

test('such a list takes little memory, since most of it stays as it was', async () => {
  const program = `
    import { createSimulation } from 'jostle2d/node';
    const pegs = Array.from({ length: 500 }, (_, k) => ({ circle: [4 * (k % 23) + 5, k / 6 + 5], radius: 1 }));
    const simulation = await createSimulation(${JSON.stringify(scene)}, { backend: 'cpu' });
    async function heapAfter(frames) {
      for (let frame = 0; frame < frames; frame++) {
        await simulation.set({ obstacles: pegs.with(250, { segment: [frame / 2, 2, frame / 2 + 5, 2] }) });
        await simulation.step();
      }
      gc();
      return process.memoryUsage().heapUsed;
    }
    const before = await heapAfter(10);
    console.log(((await heapAfter(30)) - before) / 30);`;
  const { stdout } = await node(root, '--expose-gc', '--input-type=module', '--eval', program);
  // A copy of the list has over 50,000 bytes.
  expect(parseFloat(stdout)).toBeLessThan(15_000);
});

test('an option that a call does not have is refused by name', async () => {
  const simulation = await open(scene);
  await expect(simulation.read({ unwrapped: true })).rejects.toThrow('the nearest known one is "unwrap"');
  await expect(simulation.pairs({ sorted: true })).rejects.toThrow('"sorted"');
});

test('options are read before a call returns', async () => {
  const simulation = await open(presets.gas({ count: 200 }));
  const options = { bins: 5 };
  const calls = [simulation.speeds(options), simulation.pairCorrelation(options), simulation.fields(options)];
  options.bins = 9;
  const [speeds, correlation, fields] = await Promise.all(calls);
  expect([speeds.density.length, correlation.g.length, fields.x.length]).toEqual([5, 5, 5 * 5]);
});
