// The four methods, as lists of stages.
import { clamp } from '../model/arithmetic.js';
import type { Rig } from './rig.js';
import type { Shader } from './shader.js';
import { shaders } from './shaders.js';
import { tilesFor, type ListName } from './sizes.js';
import { MOST_WORKGROUPS, covering, type Dispatch, type StageOptions } from './workspace.js';

const { FEW_TILES, GROUP } = shaders.scan.constants;
const { MEETINGS } = shaders.searchAll.constants;
const { CROWD } = shaders.sample.constants;

/** Each wave has a counter in every shard, after the shard's length. */
export const MOST_WAVES = shaders.link.constants.COUNTERS - 1;
/** Comparisons in one dispatch of a tight loop: a fraction of a second on a laptop's GPU. */
export const SLICE_CHECKS = 2 ** 32;
const MOST_CROWD_WORKGROUPS = 1024;

/** How a step is spread over dispatches. It changes the time taken, never the result. */
export interface Pacing {
  /** Full dispatches between `link` and `drain`. */
  waves: number;
  /** Whether a stochastic step has a stage for crowded cells. */
  crowded: boolean;
}

/** A step is the first four in order. A stalled one goes on from the part that stalled. */
export interface StepStages {
  /** Moves the discs, and sorts them where that is due. */
  move: Dispatch[];
  buildList: Dispatch[];
  search: Dispatch[];
  /** Changes the discs that collide, and completes the step. */
  respond: Dispatch[];
  /** One more slice of a response that has run out of time. */
  resume: Dispatch[];
}

const NEIGHBOR_LIST = { bind: { shards: 'neighbor_shards' } };

const stage = (rig: Rig, shader: Shader, workgroups: [number, number], options?: StageOptions): Dispatch =>
  rig.stage(shader, workgroups, { overrides: rig.overrides, ...options });

export const overDiscs = (rig: Rig, shader: Shader, options?: StageOptions): Dispatch =>
  stage(rig, shader, covering(shader, rig.count), options);

function overList(rig: Rig, shader: Shader, list: ListName, options?: StageOptions): Dispatch {
  const { shards, lanes } = rig.shapes[list];
  return stage(rig, shader, covering(shader, shards * lanes), options);
}

export const part = (index: number, remaining = 0, resumes = false): StageOptions => ({
  uniforms: { part: { index, remaining, resumes } },
});

/** The discs in slices of about `size`, each of which learns its first from `part.index`. */
export function overDiscsInSlices(
  rig: Rig,
  shader: Shader,
  size: number,
  options?: StageOptions,
): Dispatch[] {
  // Whole workgroups in one row, or a slice would run on into the next.
  const workgroups = clamp(Math.floor(Math.min(size, rig.count + GROUP - 1) / GROUP), 1, MOST_WORKGROUPS);
  return Array.from({ length: Math.ceil(rig.count / GROUP / workgroups) }, (_, slice) => ({
    ...stage(rig, shader, [workgroups, 1], { ...options, ...part(slice * workgroups * GROUP) }),
    isSlice: true,
  }));
}

export function scanBins(rig: Rig): Dispatch[] {
  const tiles = tilesFor(rig.plan.binCount);
  const scan = tiles > FEW_TILES ? [shaders.sumTiles, shaders.scan] : [shaders.scan];
  return scan.map((shader) => stage(rig, shader, [tiles, 1]));
}

/** The counting sort, after the stage that has counted. */
function sortCounted(rig: Rig): Dispatch[] {
  const place = rig.method === 'stochastic' ? [shaders.listRanks, shaders.scatter] : [shaders.scatter];
  return [...scanBins(rig), ...place.map((shader) => overDiscs(rig, shader))];
}

/** The counting sort of the discs as they stand. */
export const sortDiscs = (rig: Rig): Dispatch[] => [
  overDiscs(rig, shaders.count, NEIGHBOR_LIST),
  ...sortCounted(rig),
];

function move(rig: Rig): Dispatch[] {
  if (rig.method === 'grid' || rig.method === 'stochastic')
    return [overDiscs(rig, shaders.driftCount), ...sortCounted(rig)];
  const on = rig.method === 'neighbors';
  const drift = overDiscs(rig, shaders.drift, { uniforms: { leash: { on, half_skin: rig.skin >> 1 } } });
  return on ? [drift, ...sortDiscs(rig)] : [drift];
}

export const buildList = (rig: Rig): Dispatch[] =>
  rig.method === 'neighbors' ? [overDiscs(rig, shaders.buildNeighbors, NEIGHBOR_LIST)] : [];

function searchAllPairs(rig: Rig): Dispatch[] {
  const tiles = Math.ceil(rig.count / GROUP);
  const rows = Math.ceil((Math.floor(tiles / 2) + 1) / MEETINGS);
  const rowsASlice = Math.max(1, Math.floor(SLICE_CHECKS / (tiles * MEETINGS * GROUP * GROUP)));
  return Array.from({ length: Math.ceil(rows / rowsASlice) }, (_, slice) => {
    const first = slice * rowsASlice;
    const workgroups: [number, number] = [tiles, Math.min(rowsASlice, rows - first)];
    return { ...stage(rig, shaders.searchAll, workgroups, part(first)), isSlice: rows > rowsASlice };
  });
}

export function search(rig: Rig): Dispatch[] {
  switch (rig.method) {
    case 'brute':
      return searchAllPairs(rig);
    case 'grid':
      return [overDiscs(rig, shaders.searchGrid)];
    case 'neighbors':
      return [overList(rig, shaders.searchNeighbors, 'neighbors')];
    case 'stochastic':
      return [stage(rig, shaders.sample, covering(shaders.sample, rig.plan.binCount))];
  }
}

function resolveContacts(rig: Rig, { waves }: Pacing): Pick<StepStages, 'respond' | 'resume'> {
  const wave = (_: unknown, index: number): Dispatch =>
    overList(rig, index === 0 ? shaders.link : shaders.wave, 'contacts', part(index, waves - index));
  return {
    respond: [...Array.from({ length: waves + 1 }, wave), stage(rig, shaders.drain, [1, 1], part(waves + 1))],
    resume: [stage(rig, shaders.drain, [1, 1], part(0, 0, true))],
  };
}

function finishSampling(rig: Rig, { crowded }: Pacing): Pick<StepStages, 'respond' | 'resume'> {
  const workgroups = Math.min(MOST_CROWD_WORKGROUPS, Math.ceil(rig.count / CROWD / 4));
  const slice = (resumes: boolean): Dispatch[] => [
    ...(crowded ? [stage(rig, shaders.sampleCrowds, [workgroups, 1], part(0, 0, resumes))] : []),
    stage(rig, shaders.finishSampling, [1, 1], part(0, 0, resumes)),
  ];
  return { respond: slice(false), resume: slice(true) };
}

export function stagesOf(rig: Rig, pacing: Pacing): StepStages {
  const { respond, resume } = (rig.method === 'stochastic' ? finishSampling : resolveContacts)(rig, pacing);
  const amongObstacles = (shader: Shader): Dispatch[] =>
    rig.overrides.OBSTACLES ? [overDiscs(rig, shader)] : [];
  const holdBack = amongObstacles(shaders.holdBack);
  return {
    move: [...amongObstacles(shaders.noteStarts), ...move(rig)],
    buildList: buildList(rig),
    search: search(rig),
    respond: [...respond, ...holdBack],
    resume: [...resume, ...holdBack],
  };
}
