// Sums over the discs, of which only the totals come back.
import { COLUMNS, columnsOf } from '../model/columns.js';
import type { Discs } from '../model/discs.js';
import { FIELD_SUMS, type Bins, type FieldSums } from '../model/engine.js';
import { checkClumps } from '../model/grid-plan.js';
import { bySum, type Totals } from '../model/tally.js';
import { covering, type Dispatch } from './dispatch.js';
import { constantFor, memberOf, unpack } from './layout.js';
import { shaders } from './shaders.js';
import { sumWords } from './sizes.js';
import { inSlices, sortDiscs } from './stages.js';
import { wordOf } from './transfer.js';
import type { Handle, StageOptions } from './workspace.js';
import { SUMS, type GpuWorld } from './world.js';

const { SUM_COUNT, HELPERS } = shaders.fold.constants;

/** In one dispatch. They all add to a few counters, so each costs far more than a check. */
const SLICE_DISTANCES = 2 ** 27;
/** By one disc: half of the nine around it. */
const CELLS_SEARCHED = 5;

function sumAt(bytes: ArrayBuffer, index: number): bigint {
  const view = new DataView(bytes, memberOf(SUMS, 'words').offset + 16 * index);
  return view.getBigUint64(0, true) + (view.getBigInt64(8, true) << 64n);
}

export async function totals(world: GpuWorld, discs: Discs): Promise<{ run: Totals; state: Totals }> {
  const { sums, runTotals, stateTotals } = world.results;
  const words = columnsOf(discs).flatMap((name) => (COLUMNS[name].hashed ? [[wordOf(discs, name)]] : []));
  const fold = (striped: Handle, result: Handle): Dispatch =>
    world.stage(shaders.fold, covering(shaders.fold, SUM_COUNT * HELPERS), {
      bind: { striped, tally: result.allocate(4 * SUM_COUNT) },
    });
  const folded = await world.fetch([runTotals, stateTotals], () => {
    const survey = world.overDiscs(shaders.survey, {
      bind: { tally: sums.allocate(sumWords(world.capacity)) },
      uniforms: { hashed: { count: words.length, words } },
    });
    world.run([survey, fold(world.buffers.tally, runTotals), fold(sums, stateTotals)]);
  });
  const [run, state] = folded.map((bytes) => ({
    ...bySum((name) => sumAt(bytes, constantFor(shaders.fold, name))),
    fastest: unpack(SUMS, bytes).fastest,
  }));
  return { run, state };
}

async function sumIntoBins(
  world: GpuWorld,
  axes: Bins[],
  sumsABin: number,
  stages: (options: StageOptions) => Dispatch[],
): Promise<bigint[]> {
  const length = axes.reduce((product, { count }) => product * count, sumsABin);
  const [bytes] = await world.fetch([world.results.sums], () => {
    world.buffers.bins.set({ count: axes.map(({ count }) => count), width: axes.map(({ width }) => width) });
    world.run(stages({ bind: { tally: world.results.sums.allocate(4 * length) } }));
  });
  return Array.from({ length }, (_, index) => sumAt(bytes, index));
}

export async function countSpeeds(world: GpuWorld, bins: Bins): Promise<number[]> {
  return (await sumIntoBins(world, [bins], 1, (into) => [world.overDiscs(shaders.speeds, into)])).map(Number);
}

/** Sorts the discs, so the world must be a copy whose cells reach as far as the bins. */
export async function countDistances(world: GpuWorld, bins: Bins): Promise<number[]> {
  const [starts] = await world.fetch([world.buffers.bin_starts], () => world.run(sortDiscs(world)));
  const { fullest } = checkClumps(new Int32Array(starts), world.plan.binCount);
  const size = SLICE_DISTANCES / (CELLS_SEARCHED * fullest);
  const sums = await sumIntoBins(world, [bins], 1, (into) => inSlices(world, shaders.distances, size, into));
  return sums.map(Number);
}

export async function sumFields(world: GpuWorld, x: Bins, y: Bins): Promise<FieldSums> {
  const { length } = FIELD_SUMS;
  const sums = await sumIntoBins(world, [x, y], length, (into) => [world.overDiscs(shaders.fields, into)]);
  const columns = FIELD_SUMS.map((name, k) => [name, sums.filter((_, index) => index % length === k)]);
  return Object.fromEntries(columns) as FieldSums;
}
