// Sums over the discs, of which only the totals come back.
import { hashedIn } from '../../core/columns.js';
import type { Discs } from '../../core/discs.js';
import { checkClumps } from '../../core/grid-plan.js';
import { bySum, type ObstacleImpulses, type Totals } from '../../core/tally.js';
import { FIELD_SUMS, type Bins, type FieldSums, type SpeedBins } from '../../measure/bins.js';
import { covering, type Dispatch } from './dispatch.js';
import { constantFor, memberOf, unpack, type Value } from './layout.js';
import { shaders } from './shaders.js';
import { sumWords } from './sizes.js';
import { inSlices, sortDiscs } from './stages.js';
import { wordOf } from './words.js';
import type { Handle, StageOptions } from './workspace.js';
import { OBSTACLE_WORDS, SUMS, type GpuWorld } from './world.js';

const { SUM_COUNT, HELPERS } = shaders.fold.constants;

/** The pairs of one dispatch. They all add to a few counters, so each costs far more than a check of a search. */
const SLICE_DISTANCES = 2 ** 27;
/** The cells that one disc searches: half of the nine around it. */
const CELLS_SEARCHED = 5;

const WORDS_AT = memberOf(SUMS, 'words').offset;

function sumAt(bytes: ArrayBuffer, index: number, first = WORDS_AT): bigint {
  const view = new DataView(bytes, first + 16 * index);
  return view.getBigUint64(0, true) + (view.getBigInt64(8, true) << 64n);
}

export async function totals(world: GpuWorld, discs: Discs): Promise<{ run: Totals; state: Totals }> {
  const { sums, runTotals, stateTotals } = world.results;
  const words = hashedIn(discs).map((name) => [wordOf(discs, name)]);
  const fold = (copies: Handle, result: Handle): Dispatch =>
    world.stage(shaders.fold, covering(shaders.fold, SUM_COUNT * HELPERS), {
      bind: { copies, tally: result.allocate(4 * SUM_COUNT) },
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

/** Adds the impulses that this world has summed to those from `before` it was loaded. */
export async function obstacleImpulses(world: GpuWorld, before: ObstacleImpulses): Promise<ObstacleImpulses> {
  const impulses = new Map(before);
  const [{ buffer }, offset] = [world.buffers.tally, WORDS_AT + 4 * world.impulsesWord];
  if (buffer.size === offset) return impulses;
  const [bytes] = await world.fetch([{ buffer, offset }]);
  const words = new Uint32Array(bytes);
  for (let k = 0; OBSTACLE_WORDS * k < words.length; k++) {
    if (!words.subarray(OBSTACLE_WORDS * k, OBSTACLE_WORDS * (k + 1)).some(Boolean)) continue;
    impulses.set(
      k,
      (before.get(k) ?? [0n, 0n, 0n]).map((sum, n) => sum + sumAt(bytes, 3 * k + n, 0)),
    );
  }
  return impulses;
}

/** The Choice of shaders/measure/choice.wgsl. */
export const choiceOf = ({ start }: GpuWorld, type?: number): Value =>
  type === undefined ? {} : { by_type: true, word: wordOf(start.discs, 'type'), value: type };

export async function sumIntoBins(
  world: GpuWorld,
  choice: Value,
  axes: Bins[],
  sumsABin: number,
  stages: (options: StageOptions) => Dispatch[],
): Promise<bigint[]> {
  const length = axes.reduce((product, { count }) => product * count, sumsABin);
  const [bytes] = await world.fetch([world.results.sums], () => {
    world.buffers.bins.set({ count: axes.map(({ count }) => count), width: axes.map(({ width }) => width) });
    world.buffers.choice.set(choice);
    world.run(stages({ bind: { tally: world.results.sums.allocate(4 * length) } }));
  });
  return Array.from({ length }, (_, index) => sumAt(bytes, index));
}

export async function countSpeeds(world: GpuWorld, bins: SpeedBins, choice: Value): Promise<number[]> {
  const uniforms = { component: [undefined, 'x', 'y'].indexOf(bins.component) };
  const sums = await sumIntoBins(world, choice, [bins], 1, (into) => [
    world.overDiscs(shaders.speeds, { ...into, uniforms }),
  ]);
  return sums.map(Number);
}

/** Sorts the discs, so the world must be a copy whose cells reach as far as the bins. */
export async function countDistances(world: GpuWorld, bins: Bins, choice: Value): Promise<number[]> {
  const [starts] = await world.fetch([world.buffers.bin_starts], () => world.run(sortDiscs(world)));
  const { fullest } = checkClumps(new Int32Array(starts), world.plan.binCount);
  const size = SLICE_DISTANCES / (CELLS_SEARCHED * fullest);
  const sums = await sumIntoBins(world, choice, [bins], 1, (into) =>
    inSlices(world, shaders.distances, size, into),
  );
  return sums.map(Number);
}

export async function sumFields(world: GpuWorld, x: Bins, y: Bins, choice: Value): Promise<FieldSums> {
  const { length } = FIELD_SUMS;
  const sums = await sumIntoBins(world, choice, [x, y], length, (into) => [
    world.overDiscs(shaders.fields, into),
  ]);
  const columns = FIELD_SUMS.map((name, k) => [name, sums.filter((_, index) => index % length === k)]);
  return Object.fromEntries(columns) as FieldSums;
}
