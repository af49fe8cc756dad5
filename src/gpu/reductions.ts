// Sums over the discs, of which only the totals come back.
import { FIELD_SUMS, type Bins, type FieldSums } from '../model/engine.js';
import { checkClumps } from '../model/grid-plan.js';
import { bySum, type Totals } from '../model/tally.js';
import { constantFor, layoutOf, memberOf, unpack, type Value } from './layout.js';
import { overDiscs, overDiscsInSlices, sortDiscs } from './methods.js';
import type { Rig } from './rig.js';
import type { Shader } from './shader.js';
import { shaders } from './shaders.js';
import { sumsSize, tallySize } from './sizes.js';
import { covering, type Dispatch, type StageOptions } from './workspace.js';

const SUMS = layoutOf(shaders.fold, 'tally');
const { SUM_COUNT, HELPERS } = shaders.fold.constants;

/** In one dispatch. They all add to a few counters, so each costs far more than a check. */
const SLICE_DISTANCES = 2 ** 27;
/** By one disc: half of the nine around it. */
const CELLS_SEARCHED = 5;

function sumAt(bytes: ArrayBuffer, index: number): bigint {
  const view = new DataView(bytes, memberOf(SUMS, 'words').offset + 16 * index);
  return view.getBigUint64(0, true) + (view.getBigInt64(8, true) << 64n);
}

function totalsFrom(bytes: ArrayBuffer): Totals {
  return {
    ...bySum((name) => sumAt(bytes, constantFor(shaders.fold, name))),
    fastest: unpack(SUMS, bytes).fastest,
  };
}

export async function totals(rig: Rig): Promise<{ run: Totals; state: Totals }> {
  const fold = (striped: string, tally: string): Dispatch => {
    rig.allocate(tally, sumsSize(SUM_COUNT));
    return rig.stage(shaders.fold, covering(shaders.fold, SUM_COUNT * HELPERS), { bind: { striped, tally } });
  };
  const [run, state] = await rig.fetch(['run totals', 'state totals'], () => {
    rig.allocate('survey', tallySize(rig.count));
    const survey = overDiscs(rig, shaders.survey, { bind: { tally: 'survey' } });
    rig.run([survey, fold('tally', 'run totals'), fold('survey', 'state totals')]);
  });
  return { run: totalsFrom(run), state: totalsFrom(state) };
}

/** `over` spreads the shader over the discs. */
async function sumIntoBins(
  rig: Rig,
  shader: Shader,
  bins: Value,
  sums: number,
  over = (options: StageOptions): Dispatch[] => [overDiscs(rig, shader, options)],
): Promise<bigint[]> {
  const [bytes] = await rig.fetch(['binned'], () => {
    rig.allocate('binned', sumsSize(sums));
    rig.set(shader, 'bins', bins);
    rig.run(over({ bind: { tally: 'binned' } }));
  });
  return Array.from({ length: sums }, (_, index) => sumAt(bytes, index));
}

export async function countSpeeds(rig: Rig, bins: Bins): Promise<number[]> {
  return (await sumIntoBins(rig, shaders.speeds, { ...bins }, bins.count)).map(Number);
}

/** Sorts the rig's discs, so it must be a copy whose cells reach as far as the bins. */
export async function countDistances(rig: Rig, bins: Bins): Promise<number[]> {
  const [starts] = await rig.fetch(['bin_starts'], () => rig.run(sortDiscs(rig)));
  const { fullest } = checkClumps(new Int32Array(starts), rig.plan.binCount);
  const inSlices = (options: StageOptions): Dispatch[] =>
    overDiscsInSlices(rig, shaders.distances, SLICE_DISTANCES / (CELLS_SEARCHED * fullest), options);
  return (await sumIntoBins(rig, shaders.distances, { ...bins }, bins.count, inSlices)).map(Number);
}

export async function sumFields(rig: Rig, x: Bins, y: Bins): Promise<FieldSums> {
  const bins = { count: [x.count, y.count], width: [x.width, y.width] };
  const sums = await sumIntoBins(rig, shaders.fields, bins, FIELD_SUMS.length * x.count * y.count);
  const columns = FIELD_SUMS.map((name, k) => [
    name,
    sums.filter((_, index) => index % FIELD_SUMS.length === k),
  ]);
  return Object.fromEntries(columns) as FieldSums;
}
