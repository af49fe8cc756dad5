// The lists of stages from which methods and measurements are put together.
import { clamp } from '../../core/arithmetic.js';
import type { GridPlan } from '../../core/grid-plan.js';
import { MOST_WORKGROUPS, covering, type Dispatch } from './dispatch.js';
import type { Shader } from './layout.js';
import { shaders } from './shaders.js';
import { FEW_TILES, TILE, tilesFor } from './sizes.js';
import type { StageOptions } from './workspace.js';
import type { BufferLengths, GpuWorld, ListName } from './world.js';

const { GROUP } = shaders.scan.constants;

/** Comparisons in one dispatch of a tight loop: a fraction of a second on a laptop's GPU. */
export const SLICE_CHECKS = 2 ** 32;

/** Pairs that one dispatch of a search may record. In a heap they queue for a few counters. */
const SLICE_PAIRS = 2 ** 22;

/** What a disc spends on one obstacle, in such comparisons. */
const CHECKS_AN_OBSTACLE = 32;

/** How a step is spread over dispatches. It changes the time taken, never the result. */
export interface Pacing {
  /** Full dispatches between `link` and `drain`. */
  waves: number;
  /** Whether a stochastic step has a stage for crowded cells. */
  crowded: boolean;
}

export interface Response {
  /** Changes the discs that collide, and completes the step. */
  respond: Dispatch[];
  /** One more slice of a response that has run out of time. */
  resume: Dispatch[];
}

/** The members of Part in shaders/lib/structs.wgsl. */
export const part = (
  members: Partial<
    Record<'first' | 'turn' | 'turns' | 'wave' | 'waves_left' | 'resumes', number | boolean>
  > = {},
): StageOptions => ({ uniforms: { part: members } });

export function overList(world: GpuWorld, shader: Shader, list: ListName, options?: StageOptions): Dispatch {
  const { shards, lanes } = world.lists[list];
  return world.stage(shader, covering(shader, shards * lanes), options);
}

/** The dispatches among which the search that fills a list is shared: see shaders/lib/turns.wgsl. */
export function turnsFor({ lists }: GpuWorld, list: ListName): { turn: number; turns: number }[] {
  const turns = Math.ceil((lists[list].shards * lists[list].shard_capacity) / SLICE_PAIRS);
  return Array.from({ length: turns }, (_, turn) => ({ turn, turns }));
}

export function searchInto(
  world: GpuWorld,
  list: ListName,
  shader: Shader,
  invocations = world.capacity,
): Dispatch[] {
  const bind = { shards: world.buffersOf(list).shards };
  return turnsFor(world, list).map(({ turn, turns }) => ({
    ...world.stage(shader, covering(shader, invocations / turns), { bind, ...part({ turn, turns }) }),
    isSlice: turns > 1,
  }));
}

/** The discs in slices of about `size`. */
export function inSlices(world: GpuWorld, shader: Shader, size: number, options?: StageOptions): Dispatch[] {
  // Whole workgroups in one row, or a slice would run on into the next.
  const workgroups = clamp(
    Math.floor(Math.min(size, world.capacity + GROUP - 1) / GROUP),
    1,
    MOST_WORKGROUPS,
  );
  return Array.from({ length: Math.ceil(world.capacity / GROUP / workgroups) }, (_, slice) => ({
    ...world.stage(shader, [workgroups, 1], { ...options, ...part({ first: slice * workgroups * GROUP }) }),
    isSlice: true,
  }));
}

/** For a stage in which a disc may test so many obstacles. Where they are very many, it is sliced. */
export function eachTesting(world: GpuWorld, shader: Shader, obstacles: number): Dispatch[] {
  const size = SLICE_CHECKS / CHECKS_AN_OBSTACLE / obstacles;
  return size < world.capacity ? inSlices(world, shader, size) : [world.overDiscs(shader, part())];
}

export const amongObstacles = (world: GpuWorld, shader: Shader): Dispatch[] =>
  eachTesting(world, shader, world.mostCapsules);

export function sortBuffers({ capacity }: GpuWorld, { binCount }: GridPlan): BufferLengths {
  const tiles = tilesFor(binCount);
  const bins = { bin_counts: tiles * TILE, bin_starts: tiles * TILE, tile_totals: tiles };
  return { places: capacity, aside: capacity, ...bins };
}

export function scanBins(world: GpuWorld, { binCount } = world.plan): Dispatch[] {
  const tiles = tilesFor(binCount);
  const scan = tiles > FEW_TILES ? [shaders.sumTiles, shaders.scan] : [shaders.scan];
  return scan.map((shader) => world.stage(shader, [tiles, 1]));
}

/** The counting sort, which moves the discs to new slots. */
export function sortDiscs(world: GpuWorld, plan = world.plan, grid = world.buffers.grid): Dispatch[] {
  const options = { bind: { grid, shards: world.buffers.neighbor_shards } };
  return [
    world.overDiscs(shaders.count, options),
    ...scanBins(world, plan),
    world.overDiscs(shaders.scatterShapes, options),
    world.overDiscs(shaders.scatterMotions, options),
  ];
}

export const sortByBlocks = (world: GpuWorld): Dispatch[] =>
  sortDiscs(world, world.blockPlan, world.buffers.blocks);
