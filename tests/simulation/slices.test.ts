// Work that grows faster than the count is cut into slices, and still gives the bits of the CPU.
import { expect, onTestFinished, test, vi } from 'vitest';
import { shaders } from '../../src/gpu/shaders.js';
import { Workspace } from '../../src/gpu/workspace.js';
import { presets } from '../../src/node.js';
import { BACKENDS, expectGpuEqualsCpu, open } from '../support/simulations.js';

const { LONGEST_CHAIN } = shaders.link.constants;
const { MOST_ORDERED } = shaders.sample.constants;

/** Returns a function that counts the dispatches of a stage from now on. */
function watchDispatches() {
  const run = vi.spyOn(Workspace.prototype, 'run');
  onTestFinished(() => run.mockRestore());
  return (stage) =>
    run.mock.calls.flatMap(([all, times = 1]) => all.filter(({ name }) => name === stage).map(() => times))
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

const clump = (count) => ({
  box: { width: 4000, height: 4000 },
  fill: [{ count, region: [0, 0, 2 * Math.sqrt(count), 2 * Math.sqrt(count)] }],
});

test('the pair correlation of a clump is summed in slices', async () => {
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
