import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { priorityOf } from '../../src/core/discs.js';
import { METHODS, presets, verify } from '../../src/node.js';
import { runOf } from '../../src/simulation/simulation.js';
import { LAYOUT_NAMES, isTooStrong, randomScenes } from '../support/random-scenes.mjs';
import {
  BACKENDS,
  EXACT_METHODS,
  expectGpuEqualsCpu,
  measureAfter,
  open,
  orderedLattice,
  outcomeOf,
  ownDevice,
  pairsByDefinition,
  pairsOf,
} from '../support/simulations.js';

/** `check` returns how many collisions or pairs it compared, and some scene must have had any. */
async function forScenes(options, numRuns, check) {
  let compared = 0;
  const property = fc.asyncProperty(randomScenes(options), async (scene) => {
    await open(scene).catch((error) => fc.pre(!isTooStrong(error)));
    compared += await check(scene);
  });
  await fc.assert(property, { seed: 2, numRuns, unbiased: true, endOnFailure: true });
  expect(compared).toBeGreaterThan(0);
}

/** Returns the collisions of the exact methods. */
async function expectEqualBits(scene, steps) {
  const exact = [];
  for (const method of METHODS) {
    const onCpu = await expectGpuEqualsCpu(scene, steps, { method });
    if (method !== 'stochastic') exact.push({ ...outcomeOf(onCpu), method: 'exact', checks: 0, rebuilds: 0 });
  }
  expect(exact).toEqual(EXACT_METHODS.map(() => exact[0]));
  return exact[0].collisions;
}

// Each mix of features compiles shaders of its own, so these take few scenes. The soak takes many.
describe.each(LAYOUT_NAMES)('in random %s scenes', (layout) => {
  test(
    'the GPU equals the CPU, and the exact methods each other',
    { tags: ['fluid', 'mixed'].includes(layout) ? [] : 'soak' },
    () => forScenes({ layouts: [layout], everything: false }, 2, (scene) => expectEqualBits(scene, 25)),
  );

  test(
    'also with moving and heated walls, obstacles, forces and events',
    { tags: layout === 'mixed' ? [] : 'soak' },
    () => forScenes({ layouts: [layout] }, 2, (scene) => expectEqualBits(scene, 40)),
  );

  test('pairs() finds what an all-pairs loop finds', () =>
    forScenes({ layouts: [layout], everything: false }, 2, async (scene) => {
      // The stochastic method leaves discs overlapping.
      const stirred = await open(scene, { method: 'stochastic' });
      await stirred.step(60);
      const expected = pairsByDefinition(await stirred.read(), stirred.settings.box);
      const checkpoint = await stirred.save();
      for (const backend of BACKENDS) {
        for (const method of METHODS)
          expect(await pairsOf(await open(checkpoint, { method, backend }))).toEqual(expected);
      }
      return expected.length;
    }));
});

test('in open systems with bodies and edits, the GPU equals the CPU', { tags: 'soak' }, () =>
  forScenes({ layouts: ['slit', 'fluid'], open: true }, 4, async (scene) => {
    const { added, removed } = await expectGpuEqualsCpu(scene, 40, { method: METHODS[scene.seed % 4] });
    return added * removed;
  }),
);

test.each([
  ['closed', 40],
  ['open', 16],
])(
  'in many more %s scenes the CPU equals the reference, on any threads, and the exact methods agree',
  (kind, scenes) =>
    forScenes({ open: kind === 'open' }, scenes, async (scene) => {
      const ends = [];
      for (const method of EXACT_METHODS) ends.push(await measureAfter(scene, 20, { method }));
      const method = METHODS[scene.seed % METHODS.length];
      const threaded = await measureAfter(scene, 20, { method, threads: scene.seed % 5 ? 1 : 3 });
      expect(outcomeOf(threaded)).toEqual(
        outcomeOf(await measureAfter(scene, 20, { method, backend: 'reference' })),
      );
      expect(new Set(ends.map(({ hash }) => hash)).size).toBe(1);
      return ends[0].collisions;
    }),
);

test('600 steps of gas, which need several batches, end on the same bits', async () => {
  expect(await expectEqualBits(presets.gas({ count: 100 }), 600)).toBeGreaterThan(600);
});

test.each([
  ['grid', ['wave']],
  ['neighbors', ['sum-tiles', 'wave']],
  ['stochastic', ['sum-tiles']],
])('%s still equals the CPU in a scene so large that it takes the stages %j', async (method, large) => {
  const smallCells = { neighbors: { skin: 0.3 }, stochastic: { cellSize: 1.5 } };
  const scene = { ...presets.gas({ count: 30_000, packing: 0.6 }), ...smallCells };
  const simulation = await open(scene, { method, backend: 'gpu' });
  await simulation.step(8);
  const stages = (await simulation.profile(4)).map(({ stage }) => stage);
  expect(stages).toEqual(expect.arrayContaining(large));
  const onCpu = await measureAfter(scene, 12, { method });
  expect(onCpu.collisions).toBeGreaterThan(10_000);
  expect(outcomeOf(await simulation.measure())).toEqual(outcomeOf(onCpu));
});

test('brute force counts all pairs, over several rows of workgroups', async () => {
  const scene = presets.gas({ count: 8500 });
  const { hash, checks, collisions } = await measureAfter(scene, 1, { method: 'brute', backend: 'gpu' });
  expect(collisions).toBeGreaterThan(100);
  expect([hash, checks]).toEqual([(await measureAfter(scene, 1)).hash, (8500 * 8499) / 2]);
});

test('a million discs run within the default limits, in under 90 bytes each', async () => {
  const start = await (await open(presets.gas({ count: 1_000_000 }))).save();
  const simulation = await open(start, { device: await ownDevice() });
  await simulation.step(1);
  const onCpu = await measureAfter(start, 1);
  expect(onCpu.collisions).toBeGreaterThan(10_000);
  expect(outcomeOf(await simulation.measure())).toEqual(outcomeOf(onCpu));
  expect(simulation.gpuBytes / 1e6).toBeLessThan(90);
});

test('a lattice numbered row by row takes few waves', async () => {
  const simulation = await open(orderedLattice(100, 100), { backend: 'gpu' });
  await simulation.step(1);
  expect((await simulation.measure()).contacts).toBeGreaterThan(25_000);
  expect(runOf(simulation).engine.mostWaves).toBeLessThan(40);
});

test('a lattice whose priorities rise row by row runs in slices, equals the CPU and warns', async () => {
  const lattice = orderedLattice(60, 10);
  const ids = lattice.discs.map((_, id) => id).sort((a, b) => priorityOf(a) - priorityOf(b));
  const scene = { ...lattice, discs: lattice.discs.map((disc, k) => ({ ...disc, id: ids[k] })) };
  expect((await expectGpuEqualsCpu(scene, 3, { method: 'grid' })).collisions).toBeGreaterThan(600);
  const { warnings } = await measureAfter(scene, 1, { backend: 'gpu' });
  expect(warnings.map(({ code }) => code)).toContain('long-chains');
});

test('histograms and fields are equal on both back ends, and asking leaves the run as it is', async () => {
  const scene = {
    box: { width: 40, height: 30, x: 'periodic' },
    dt: 0.05,
    fill: [{ count: 500, radius: [0.2, 0.6], density: 1, velocity: [-1, 0] }],
  };
  const answers = [];
  for (const backend of BACKENDS) {
    const simulation = await open(scene, { method: 'neighbors', backend });
    await simulation.step(9);
    answers.push([
      await simulation.speeds(),
      await simulation.fields({ bins: [7, 3] }),
      await simulation.pairCorrelation(),
      await simulation.pairs(),
      await simulation.inspect(5),
      await simulation.stepsSinceCollision(),
    ]);
    await simulation.step(11);
    expect(outcomeOf(await simulation.measure())).toEqual(
      outcomeOf(await measureAfter(scene, 20, { method: 'neighbors' })),
    );
  }
  expect(answers[1]).toEqual(answers[0]);
  const [speeds, fields, { g }, { i }] = answers[0];
  for (const values of [speeds.density, fields.density, g, i]) expect(Math.max(...values)).toBeGreaterThan(0);
});

test('verify passes, and leaves out brute force where it would take minutes', async () => {
  const small = await verify(presets.gas({ count: 100 }), { steps: 5 });
  expect([small.same, small.runs.length, small.skipped]).toEqual([true, 8, []]);
  for (const { collisions } of small.runs) expect(collisions).toBeGreaterThan(0);
  // Its first run tells which method leads, and how many runs there will be.
  const stop = new AbortController();
  const onRun = ({ method }, total) => stop.abort({ method, total });
  const large = verify(presets.gas({ count: 20_000 }), { steps: 40, signal: stop.signal, onRun });
  await expect(large).rejects.toEqual({ method: 'grid', total: 6 });
});
