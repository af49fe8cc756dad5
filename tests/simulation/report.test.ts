import { expect, onTestFinished, test, vi } from 'vitest';
import { Yardstick } from '../../src/backends/gpu/yardstick.js';
import { bench, openDevice, presets, report, reportMarkdown } from '../../src/node.js';
import * as reportScenes from '../../src/compare/report/scenes.js';
import { plainGasOf } from '../../src/compare/yardstick.js';
import { open } from '../support/simulations.js';

// tests/sweeps/report.test.ts takes all of its scenes.
test('the report tells a difference from none', { tags: 'soak' }, async () => {
  const trial = { name: 'gas', scene: presets.gas({ count: 100 }), methods: ['grid'], steps: 5 };
  const trials = vi.spyOn(reportScenes, 'trials').mockReturnValue([trial]);
  onTestFinished(() => trials.mockRestore());
  const result = await report();
  expect(result.scenes).toMatchObject([{ count: 100, same: true }]);
  expect(result.same).toBe(true);
  expect(reportMarkdown(result)).toMatch(
    /same bits[^]*\| 10,000 \| grid \| [\d.]+ \| [\d.]+× [\d.]+ \| [^|]*drift-list [^]*\| yardstick \| collide \| 1 \|/,
  );

  const differences = [
    { between: ['grid on the CPU', 'grid on the GPU'], step: 3, disc: 17, keys: ['hash'] },
  ];
  const scenes = [{ ...result.scenes[0], same: false, differences }];
  expect(reportMarkdown({ ...result, same: false, scenes })).toContain('GPU differ after step 3, in disc 17');
});

test('the yardstick lets a gas collide', async () => {
  const gas = await plainGasOf(await open(presets.gas({ count: 6000, dt: 0.1 })));
  const yardstick = new Yardstick(await openDevice());
  onTestFinished(() => yardstick.destroy());
  // All speeds equal, so that only collisions can spread them.
  for (let i = 0; i < 6000; i++) gas.discs.set([0.1 * Math.cos(i), 0.1 * Math.sin(i)], 4 * i + 2);
  await yardstick.load(gas, 1.5);
  const discs = await yardstick.step(40, 6000);
  const squares = Array.from(
    { length: 6000 },
    (_, i) => 100 * (discs[4 * i + 2] ** 2 + discs[4 * i + 3] ** 2),
  );
  const moment = (power) => squares.reduce((sum, square) => sum + square ** power, 0) / 6000;
  expect(moment(1)).toBeCloseTo(1, 0);
  expect(moment(2) / moment(1) ** 2).toBeGreaterThan(1.8);
});

test('bench times it beside a plain gas only', async () => {
  const scenes = [presets.gas({ count: 200 }), presets.gas({ count: 200, restitution: 0.9 })];
  const { runs } = await bench(scenes, {
    methods: ['grid'],
    backends: ['gpu'],
    steps: 2,
    repeats: 1,
    yardstick: true,
  });
  expect(runs.map(({ yardstick }) => yardstick?.msPerStep > 0)).toEqual([true, false]);
});
