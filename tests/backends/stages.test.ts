import { readFileSync } from 'node:fs';
// Each stage by itself, on buffers that the test fills or reads.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import knownAnswers from '../../shaders/known-answers.wgsl';
import { carriedOf, slotsOf } from '../../src/backends/host/slots.js';
import { wrongFunctions } from '../../src/backends/gpu/known-answers.js';
import { layoutOf, memberOf, unpack, wordsOf } from '../../src/backends/gpu/layout.js';
import { GPU_METHODS } from '../../src/backends/gpu/methods/index.js';
import { phasesOf } from '../../src/backends/gpu/phases.js';
import { readList } from '../../src/backends/gpu/pairs.js';
import { Schedule } from '../../src/backends/gpu/schedule.js';
import { shaders } from '../../src/backends/gpu/shaders.js';
import { THRESHOLDS, TILE, tilesFor } from '../../src/backends/gpu/sizes.js';
import { scanBins, sortDiscs } from '../../src/backends/gpu/stages.js';
import { STALLS } from '../../src/backends/gpu/stalls.js';
import { WORDS } from '../../src/backends/gpu/words.js';
import { downloadDiscs, indexIn, uploadDiscs } from '../../src/backends/gpu/transfer.js';
import { GpuWorld } from '../../src/backends/gpu/world.js';
import { tick } from '../../src/physics/clock.js';
import { collide } from '../../src/physics/hard/collide.js';
import { loadFor } from '../../src/simulation/loader.js';
import { drift } from '../../src/physics/drift.js';
import { packPair } from '../../src/backends/engine.js';
import { MOST_LEVELS, binAlong, binAt, levelOf } from '../../src/core/grid-plan.js';
import { LIMITS } from '../../src/core/limits.js';
import { Dice } from '../../src/core/random.js';
import { samplePair } from '../../src/physics/stochastic/sampling.js';
import { emptyTally } from '../../src/core/tally.js';
import { openDevice, presets } from '../../src/node.js';
import { shaders as renderShaders } from '../../src/render/shaders.js';
import { buildState } from '../../src/scene/build.js';
import { deriveParameters } from '../../src/scene/parameters.js';
import { scenesFor } from '../../src/simulation/self-test.js';
import { wrongDevice } from '../support/simulations.js';

const { FEW_TILES, GROUP, RUN, TEAM } = shaders.scan.constants;
const { COUNTERS } = shaders.link.constants;

/** Overlapping discs of mixed sizes and masses, with every kind of wall, an obstacle and a force. */
function jumble(count, side, more = {}) {
  const dice = new Dice(count, 'places', 0);
  const discs = Array.from({ length: count }, (_, k) => ({
    x: dice.between(0, side),
    y: dice.between(0, side),
    vx: dice.between(-2, 2),
    vy: dice.between(-2, 2),
    radius: k < 3 ? 2 : dice.between(0.3, 0.6),
    mass: dice.between(1, 5),
  }));
  return {
    box: { width: side, height: side, x: 'periodic' },
    dt: 0.05,
    gravity: [0.1, -1],
    restitution: 0.9,
    walls: { bottom: { temperature: 2 }, top: { velocity: -1 } },
    obstacles: [{ circle: [5, 5], radius: 1 }, { segment: [1, 8, 9, 9] }],
    forces: [{ at: [3, 3], radius: 4, strength: 2 }],
    discs,
    ...more,
  };
}

/** A world on the GPU with one step planned, and the same step's world on the CPU. */
async function setUp(scene, method, entriesADisc = 40) {
  const state = buildState(scene, method);
  const { clock, setup } = state;
  const { params } = deriveParameters({ ...state, method });
  const load = loadFor(state, params);
  const { discs } = load;
  const gpu = new GpuWorld(
    await openDevice(),
    GPU_METHODS[load.method],
    { ...state, ...load, params },
    { capacity: entriesADisc * discs.count },
  );
  onTestFinished(() => gpu.destroy());
  uploadDiscs(gpu, discs);
  gpu.configure(params, 0);
  new Schedule(gpu.buffers.ticks, clock, params, setup.seed).planTo(1);
  const world = {
    discs: slotsOf(discs),
    params,
    tick: tick(structuredClone(clock), params, setup.seed),
    tally: emptyTally(),
    carried: carriedOf(discs),
  };
  const run = async (dispatches, ...names) =>
    (
      await gpu.fetch(
        names.map((name) => gpu.buffers[name]),
        () => gpu.run(dispatches),
      )
    ).map((bytes) => new Int32Array(bytes));
  const expectEqualDiscs = async () => {
    const onGpu = await downloadDiscs(gpu, discs);
    for (const name of ['x', 'y', 'vx', 'vy']) expect(onGpu[name], name).toEqual(world.discs[name]);
  };
  return { gpu, world, setup, run, expectEqualDiscs };
}

function pairsWithin({ discs: { count, x, y, radius }, params }, margin) {
  const pairs = [];
  for (let i = 0; i < count; i++) {
    for (let j = i + 1; j < count; j++) {
      const dx = Math.min(Math.abs(x[i] - x[j]), params.box.x.size - Math.abs(x[i] - x[j]));
      if (dx ** 2 + (y[i] - y[j]) ** 2 < (radius[i] + radius[j] + margin) ** 2) pairs.push([i, j]);
    }
  }
  return pairs;
}

const byPriority =
  ({ discs: { priority } }) =>
  (a, b) =>
    priority[a] - priority[b];

const listed = async (gpu, list) => Array.from((await readList(gpu, list)).sort());
const packed = (pairs) => pairs.map(([i, j]) => packPair(i, j));

test('every arithmetic function gives the answers of the CPU', async () => {
  expect(await wrongFunctions(await openDevice(), 30_000)).toEqual([]);
});

// WGSL lets the floats of a guess err by up to 7.5 units in the last place, which is 0.94 * 2^-20.
test.each(['0x1.cp-20', '0x1p-22'])(
  'the arithmetic stays exact where floats err nearly as far as they may (%s)',
  async (margin) => {
    const device = await wrongDevice('1.0 - 0x1p-20', `1.0 - ${margin}`);
    expect(knownAnswers.code).toContain('1.0 - 0x1p-20');
    expect(await wrongFunctions(device, 10_000)).toEqual([]);
  },
);

// A driver compiles each variant anew, so the test of another would say nothing.
test.each(Object.keys(presets))("a device's test has the variant of %s", async (name) => {
  const variantOf = async (scene) => (await setUp(scene, 'grid', 0)).gpu.variant;
  const variant = await variantOf(presets[name]({ count: 100 }));
  for (const scene of scenesFor(variant)) expect(await variantOf(scene)).toEqual(variant);
});

test('the shaders and the host agree on their limits', () => {
  const lengthOf = (layout) => layout.size / layout.stride;
  expect(lengthOf(memberOf(layoutOf(shaders.drift, 'params'), 'forces'))).toBe(LIMITS.forces);
  expect(lengthOf(memberOf(layoutOf(shaders.count, 'grid'), 'levels'))).toBe(MOST_LEVELS);
  expect(shaders.sample.constants.MOST_IN_CELL).toBe(LIMITS.cellDiscs);
  expect(shaders.searchGrid.constants.END).toBe(LIMITS.discs);
});

test("the host finds a disc's columns where the shaders have them", () => {
  const { position, radius, priority, stride } = wordsOf(layoutOf(shaders.buffers, 'shapes'));
  const motion = wordsOf(layoutOf(shaders.buffers, 'motions'));
  const [vx, mass, index] = [motion.velocity, motion.mass, motion.index].map((word) => stride + word);
  expect(WORDS).toEqual({ x: position, y: position + 1, radius, priority, vx, vy: vx + 1, mass, index });
  expect([stride, motion.stride]).toEqual([4, 4]);
});

test('the table of stalls has every reason that a shader can give', () => {
  expect(Object.keys(STALLS)).toEqual(
    [
      ...readFileSync('shaders/step/schedule.wgsl', 'utf8')
        .split('control.watch')[0]
        .matchAll(/^const \w+ = (\d+)u;/gm),
    ].map(([, value]) => value),
  );
});

/** Newer browsers relax these rules for uniforms, so they would not notice a breach. */
function isPaddedForUniforms({ stride = 16, element, members = {} }) {
  const isAligned = (member) =>
    (!(member.members || member.element) || member.offset % 16 === 0) && isPaddedForUniforms(member);
  return (
    stride % 16 === 0 && (!element || isPaddedForUniforms(element)) && Object.values(members).every(isAligned)
  );
}

const STAGES = [knownAnswers, ...Object.values(shaders), ...Object.values(renderShaders)].filter(
  (shader) => shader !== shaders.buffers,
);

test.each(STAGES)('$name fits the default limits', ({ bindings }) => {
  const uniforms = bindings.filter(({ type }) => type === 'uniform');
  expect(bindings.length - uniforms.length).toBeLessThanOrEqual(8);
  expect(uniforms.every(({ layout }) => layout.size <= 16_384 && isPaddedForUniforms(layout))).toBe(true);
});

test('a stage may write only the buffers that its code writes', () => {
  const typesIn = ({ bindings }) => Object.fromEntries(bindings.map(({ name, type }) => [name, type]));
  expect(typesIn(shaders.searchGrid)).toMatchObject({
    shapes: 'read-only-storage',
    pairs: 'storage',
    control: 'uniform',
  });
  expect(typesIn(shaders.drain)).toMatchObject({ shapes: 'storage', control: 'storage', params: 'uniform' });
});

test('the scan is right at lengths around every partition size', async () => {
  const { gpu, run } = await setUp(jumble(10, 20), 'grid');
  const partitions = [
    4,
    4 * RUN,
    4 * RUN * TEAM,
    TILE,
    2 * TILE,
    FEW_TILES * TILE,
    GROUP * TILE,
    (GROUP + 1) * TILE,
  ];
  for (const length of [1, ...partitions.flatMap((size) => [size - 2, size - 1, size, size + 1])]) {
    const counts = new Int32Array(tilesFor(length) * TILE).map((_, k) =>
      k < length ? Math.imul(k + length, 0x9e3779b9) >>> 28 : 0,
    );
    gpu.plan.binCount = length;
    gpu.buffers.bin_counts.write(counts.buffer);
    gpu.buffers.bin_starts.allocate(counts.length);
    gpu.buffers.tile_totals.allocate(tilesFor(length));
    const [starts] = await run(scanBins(gpu), 'bin_starts');
    let total = 0;
    const firstWrong = counts.findIndex((count, k) => starts[k] !== (total += count) - count);
    expect([length, firstWrong]).toEqual([length, -1]);
  }
});

test.each(['neighbors', 'stochastic'])(
  'the counting sort of %s puts every disc in its bin, once',
  async (method) => {
    const { gpu, world, run, expectEqualDiscs } = await setUp(jumble(700, 30), method);
    const isListed = method === 'stochastic';
    const sort = isListed ? GPU_METHODS.stochastic.move(gpu) : sortDiscs(gpu);
    const [motions, starts, counts] = await run(sort, 'motions', 'bin_starts', 'bin_counts');
    const slotAt = (k) => (isListed ? starts[TILE * tilesFor(gpu.plan.binCount) + k] : k);
    if (isListed) drift(world);
    const { x, y, radius } = world.discs;
    for (let bin = 0; bin < gpu.plan.binCount; bin++) {
      const indices = Array.from({ length: starts[bin + 1] - starts[bin] }, (_, k) =>
        indexIn(motions, slotAt(starts[bin] + k)),
      );
      const members = [...x.keys()].filter((i) => {
        const level = gpu.plan.levels[levelOf(gpu.plan, radius[i])];
        return binAt(level, binAlong(level.x, x[i]), binAlong(level.y, y[i])) === bin;
      });
      const inOrder = byPriority(world);
      expect(isListed ? indices : indices.sort(inOrder)).toEqual(members.sort(inOrder));
    }
    expect(counts.every((count) => count === 0)).toBe(true);
    await expectEqualDiscs();
  },
);

test('the counting sort keeps over 2^16 discs of one bin apart', async () => {
  const x = new Float64Array(70_000).map((_, k) => 4 + k / 1e6);
  const { gpu, run, expectEqualDiscs } = await setUp(
    { box: { width: 9, height: 9 }, discs: { x, y: x } },
    'neighbors',
    0,
  );
  await run(sortDiscs(gpu));
  await expectEqualDiscs();
});

test.each(['brute', 'grid'])('the drift of %s moves each disc as the CPU does', async (method) => {
  const { gpu, world, run, expectEqualDiscs } = await setUp(jumble(700, 12), method);
  await run(phasesOf(gpu, { waves: 0 }).move);
  drift(world);
  expect(world.tally.wallCollisions.total).toBeGreaterThan(50);
  await expectEqualDiscs();
});

test.each([
  [0.1, 1],
  [0.4, 0],
])('the drift finds a neighbour list with skin %d stale %d times', async (skin, stale) => {
  const scene = {
    box: { width: 9, height: 9 },
    dt: 0.1,
    discs: [{ x: 4, y: 4, vx: 1 }],
    neighbors: { skin },
  };
  const { gpu, run } = await setUp(scene, 'neighbors');
  await run([...sortDiscs(gpu), ...GPU_METHODS.neighbors.buildList(gpu)]);
  gpu.buffers.stale.set(0);
  expect((await run(phasesOf(gpu, { waves: 0 }).move.slice(0, 1), 'stale'))[0][0]).toBe(stale);
});

test('the neighbour list holds the pairs within the skin', async () => {
  const { gpu, world, setup, run } = await setUp(jumble(700, 30), 'neighbors');
  await run([...sortDiscs(gpu), ...GPU_METHODS.neighbors.buildList(gpu)]);
  expect(await listed(gpu, 'neighbors')).toEqual(packed(pairsWithin(world, setup.skin)));
});

test.each([1, GROUP - 1, GROUP, GROUP + 1, 2 * GROUP, 3 * GROUP + 1, 4 * GROUP])(
  'tiled brute force finds the pairs of %d discs',
  async (count) => {
    const { gpu, world, run } = await setUp(jumble(count, 25), 'brute');
    await run(GPU_METHODS[gpu.start.method].search(gpu));
    expect(await listed(gpu, 'contacts')).toEqual(packed(pairsWithin(world, 0)));
  },
);

test('each slice of a long search has a submit of its own', async () => {
  const discs = { x: new Float64Array(150_000), y: new Float64Array(150_000) };
  const { gpu } = await setUp({ box: { width: 9, height: 9 }, discs }, 'brute', 1);
  const { move, search, respond } = phasesOf(gpu, { waves: 0 });
  const submit = vi.spyOn(gpu, 'submit').mockImplementation(() => {});
  gpu.run([...move, ...search, ...respond], 2);
  expect(search.length).toBeGreaterThan(2);
  expect(submit).toHaveBeenCalledTimes(2 * (search.length + 1));
  expect(search.reduce((rows, { workgroups }) => rows + workgroups[1], 0)).toBe(
    Math.ceil(150_000 / GROUP / 2 / 32),
  );
});

describe('link, waves and drain give the result of the sorted sequential loop', () => {
  test.each([0, 1, 2, 5, COUNTERS - 1])('with %d waves', async (waves) => {
    const { gpu, world, run, expectEqualDiscs } = await setUp(jumble(700, 18), 'grid');
    const { search, respond } = phasesOf(gpu, { waves });
    const [control, heads] = await run(
      [...GPU_METHODS.grid.prepare(gpu), ...search, ...respond],
      'control',
      'heads',
    );
    const inOrder = byPriority(world);
    const pairs = pairsWithin(world, 0).map((pair) => pair.sort(inOrder));
    for (const [i, j] of pairs.sort((a, b) => inOrder(a[0], b[0]) || inOrder(a[1], b[1])))
      collide(world, i, j);
    await expectEqualDiscs();
    expect(unpack(gpu.buffers.control.layout, control.buffer)).toMatchObject({ step: 1, stall: 0 });
    expect(heads.every((head) => head === 0)).toBe(true);
  });
});

test.each([
  ['one invocation', THRESHOLDS.crowd],
  ['a workgroup', 2 * GROUP + 44],
])('%s samples a cell in the order of priorities', async (_, count) => {
  const { gpu, world, run, expectEqualDiscs } = await setUp(
    jumble(count, 10, { walls: {}, obstacles: [], stochastic: { cellSize: 10, coefficient: 100 } }),
    'stochastic',
  );
  const { move, search, respond } = phasesOf(gpu, { crowded: true });
  await run([...move, ...search, ...respond]);
  drift(world);
  const slots = [...world.discs.index].sort(byPriority(world));
  slots.forEach((a, k) => slots.slice(k + 1).forEach((b) => samplePair(world, undefined, a, b)));
  expect(world.tally.collisions.total).toBeGreaterThan(count);
  await expectEqualDiscs();
});
