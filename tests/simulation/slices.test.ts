// Work that grows faster than the count is cut into slices, and still gives the bits of the CPU.
import { expect, onTestFinished, test, vi } from 'vitest';
import { THRESHOLDS } from '../../src/backends/gpu/sizes.js';
import { Workspace } from '../../src/backends/gpu/workspace.js';
import { planSearch } from '../../src/core/grid-plan.js';
import { presets } from '../../src/node.js';
import { runOf } from '../../src/simulation/simulation.js';
import { BACKENDS, expectGpuEqualsCpu, measureAfter, open, outcomeOf } from '../support/simulations.js';

const { longestChain: LONGEST_CHAIN, mostOrdered: MOST_ORDERED } = THRESHOLDS;

/** Returns a function that counts the dispatches of a stage from now on. */
function watchDispatches() {
  const run = vi.spyOn(Workspace.prototype, 'run');
  onTestFinished(() => run.mockRestore());
  const isSelfTest = (k) => run.mock.contexts[k].thresholds?.emptyBins > 0;
  return (stage) =>
    run.mock.calls.flatMap(([all], k) => (isSelfTest(k) ? [] : all.filter(({ name }) => name === stage)))
      .length;
}

/** One large disc that lies over all the small ones, which do not touch each other. */
function blanket(small) {
  const side = Math.ceil(Math.sqrt(small));
  return {
    box: { width: 6 * side, height: 6 * side },
    dt: 0.01,
    temperature: 1,
    discs: Array.from({ length: small + 1 }, (_, k) =>
      k === small >> 1
        ? { x: 3 * side, y: 3 * side, radius: 1.2 * side, mass: 1e5 }
        : { x: 2.25 * side + 1.5 * (k % side), y: 2.25 * side + 1.5 * Math.floor(k / side) },
    ),
  };
}

test.each([
  [LONGEST_CHAIN, 0],
  [LONGEST_CHAIN + 1, 1],
  [5000, 2],
])('a disc with %d contacts has them sorted in %d batches of slices', async (contacts, batches) => {
  const dispatchesOf = watchDispatches();
  expect((await expectGpuEqualsCpu(blanket(contacts), 1)).contacts).toBe(contacts);
  expect(dispatchesOf('sort-chains')).toBe(batches);
});

test('a run goes on rightly after long chains, also where its list had to grow first', () =>
  expectGpuEqualsCpu({ ...blanket(700), events: [{ step: 1, set: { restitution: 0 } }] }, 4, {
    capacity: 1,
  }));

test.each([
  [MOST_ORDERED, 0],
  [MOST_ORDERED + 1, 2],
])('a stochastic cell of %d discs is ordered apart in %d of 2 steps', async (count, steps) => {
  const dispatchesOf = watchDispatches();
  const scene = { ...presets.gas({ count }), stochastic: { cellSize: 100, coefficient: 100 } };
  expect((await expectGpuEqualsCpu(scene, 2, { method: 'stochastic' })).collisions).toBeGreaterThan(count);
  expect(dispatchesOf('order-crowds')).toBe(steps);
});

test('a full stochastic cell is ordered across slices, and the others are not sampled twice', async () => {
  const dispatchesOf = watchDispatches();
  const scene = {
    box: { width: 1000, height: 1000 },
    dt: 0.05,
    fill: [{ count: 66_000 }, { count: 700, radius: 0.1, region: [988, 988, 998, 998] }],
    stochastic: { cellSize: 12.5, coefficient: 100 },
  };
  await expectGpuEqualsCpu(scene, 1, { method: 'stochastic' });
  expect(dispatchesOf('order-crowds')).toBe(2);
});

test.each([
  ['brute', 'search-all'],
  ['grid', 'search-grid'],
  ['neighbors', 'build-neighbors'],
])('a search of %s with room for millions of pairs takes turns', async (method, stage) => {
  const scene = presets.gas({ count: 700, dt: 0.1 });
  const simulation = await open(scene, { backend: 'gpu', method, capacity: 2 ** 22 + 2 });
  const dispatchesOf = watchDispatches();
  await simulation.step(1);
  expect(dispatchesOf(stage)).toBe(2);
  expect(outcomeOf(await simulation.measure())).toEqual(outcomeOf(await measureAfter(scene, 1, { method })));
});

const clump = (count) => ({
  box: { width: 4000, height: 4000 },
  fill: [{ count, region: [0, 0, 2 * Math.sqrt(count), 2 * Math.sqrt(count)] }],
});

test('the pair correlation of a clump is summed in slices', { tags: 'soak' }, async () => {
  const dispatchesOf = watchDispatches();
  const answers = [];
  for (const backend of BACKENDS)
    answers.push(await (await open(clump(5300), { backend })).pairCorrelation({ max: 300 }));
  expect(answers[1]).toEqual(answers[0]);
  expect(dispatchesOf('distances')).toBe(2);
});

test.each(BACKENDS)(
  'a clump with too many pairs in range is refused on the %s, and the run goes on',
  async (backend) => {
    const simulation = await open(clump(93_000), { backend });
    await expect(simulation.pairCorrelation({ max: 620 })).rejects.toThrow('over 4,294,967,296 pairs');
    expect((await simulation.pairCorrelation({ max: 1, bins: 1 })).g).toEqual(Float64Array.of(0));
  },
);

test('discs among very many obstacles in one corner move in slices', { tags: 'soak' }, async () => {
  const dispatchesOf = watchDispatches();
  const obstacles = Array.from({ length: 20_000 }, (_, k) => ({
    circle: [1 + (k % 100), 1 + k / 100],
    radius: 0.01,
  }));
  const fill = [{ count: 8000, region: [50_000, 0, 50_200, 200] }];
  const scene = {
    box: { width: 1e5, height: 1e5 },
    dt: 0.1,
    obstacles,
    discs: [{ x: 50.5, y: 202, vx: 1, vy: -4 }],
    fill,
  };
  expect((await expectGpuEqualsCpu(scene, 8)).wallCollisions).toBeGreaterThan(0);
  expect(dispatchesOf('drift-list')).toBeGreaterThan(dispatchesOf('note-starts'));
});

test.each([
  [
    'a lattice with the spacing of the even fold',
    (k, period) => [(k % 100) * period, Math.floor(k / 100) * period],
  ],
  ['a row along x', (k) => [1.5 * k, 0]],
  ['a row along y', (k) => [0, 1.5 * k]],
  ['a diagonal row', (k) => [1.5 * k, 1.5 * k]],
])('%s does not land in few bins', async (_, placeOf) => {
  const box = { width: 30_000, height: 30_000 };
  const { scales } = runOf(await open({ box, fill: [{ count: 10_000 }] }));
  const [{ x }] = planSearch(
    scales.setup.box,
    new Int32Array(10_000).fill(scales.census.largestRadius),
    0,
  ).levels;
  const places = Array.from({ length: 10_000 }, (_, k) =>
    placeOf(k, (x.bins * x.width) / scales.units.perLength),
  );
  const discs = places.map(([x, y]) => ({ x: x + 1, y: y + 1, vx: 0.1 }));
  expect((await expectGpuEqualsCpu({ box, discs }, 1)).checks).toBeLessThan(20 * 10_000);
});
