// The four methods: for each, its buffers, its lists and its stages.
import type { Method } from '../../../core/methods.js';
import { notesStarts } from '../../../physics/parameters.js';
import { covering, type Dispatch } from '../dispatch.js';
import { shaders } from '../shaders.js';
import { TILE, tilesFor } from '../sizes.js';
import {
  SLICE_CHECKS,
  amongObstacles,
  eachTesting,
  onNeighborList,
  overList,
  part,
  placeDiscs,
  sortDiscs,
} from '../stages.js';
import type { ByBuffer, GpuWorld, ListName } from '../world.js';

const { MEETINGS } = shaders.searchAll.constants;
const { CROWD, GROUP } = shaders.sample.constants;
const MOST_CROWD_WORKGROUPS = 1024;

/** How a step is spread over dispatches. It changes the time taken, never the result. */
export interface Pacing {
  /** Full dispatches between `link` and `drain`. */
  waves: number;
  /** Whether a stochastic step has a stage for crowded cells. */
  crowded: boolean;
}

/** A step is the first four in order. A stalled one goes on from the phase that stalls.ts names. */
export interface Phases {
  /** Moves the discs, and sorts them where that is due. */
  move: Dispatch[];
  buildList: Dispatch[];
  search: Dispatch[];
  /** Changes the discs that collide, and completes the step. */
  respond: Dispatch[];
  /** One more slice of a response that has run out of time. */
  resume: Dispatch[];
}

export interface GpuMethod {
  /** The lengths of the buffers that it needs beside the discs' own. */
  buffers(capacity: number, binCount: number): Partial<ByBuffer<number>>;
  /** The lists that it keeps, with the entries for each disc that they start with. */
  lists: Partial<Record<ListName, number>>;
  /** Whether its sort puts each bin in the order of priorities. */
  ordersBins?: boolean;
  /** What its search needs done first, where no step has moved and sorted the discs. */
  prepare?(world: GpuWorld): Dispatch[];
  move(world: GpuWorld): Dispatch[];
  buildList?(world: GpuWorld): Dispatch[];
  search(world: GpuWorld): Dispatch[];
  respond(world: GpuWorld, pacing: Pacing): Pick<Phases, 'respond' | 'resume'>;
}

function sortBuffers(capacity: number, binCount: number): Partial<ByBuffer<number>> {
  const tiles = tilesFor(binCount);
  const bins = { bin_counts: tiles * TILE, bin_starts: tiles * TILE, tile_totals: tiles };
  return { unsorted_shapes: capacity, unsorted_motions: capacity, ...bins };
}

const resolveContacts: GpuMethod['respond'] = (world, { waves }) => {
  // Soft contacts wait for no other, so the drain has only the list to empty.
  if (world.variant.SPRINGS) {
    const touch = overList(world, shaders.touch, 'contacts', part());
    return { respond: [touch, world.stage(shaders.drain, [1, 1], part({ wave: 1 }))], resume: [] };
  }
  const inWave = (_: unknown, wave: number): Dispatch =>
    overList(world, wave ? shaders.wave : shaders.link, 'contacts', part({ wave, waves_left: waves - wave }));
  const drain = world.stage(shaders.drain, [1, 1], part({ wave: waves + 1 }));
  return {
    respond: [...Array.from({ length: waves + 1 }, inWave), drain],
    resume: [world.stage(shaders.drain, [1, 1], part({ resumes: true }))],
  };
};

const grid: GpuMethod = {
  buffers: (capacity, binCount) => ({ ...sortBuffers(capacity, binCount), heads: capacity }),
  lists: { contacts: 0.25 }, // four times what `gas` needs
  prepare: sortDiscs,
  move: (world) => [...amongObstacles(world, shaders.driftCount), ...placeDiscs(world)],
  search: (world) => [world.overDiscs(shaders.searchGrid)],
  respond: resolveContacts,
};

const brute: GpuMethod = {
  buffers: (capacity) => ({ heads: capacity }),
  lists: grid.lists,
  move: (world) => amongObstacles(world, shaders.drift),
  search(world) {
    const tiles = Math.ceil(world.capacity / GROUP);
    const rows = Math.ceil((Math.floor(tiles / 2) + 1) / MEETINGS);
    const rowsASlice = Math.max(1, Math.floor(SLICE_CHECKS / (tiles * MEETINGS * GROUP * GROUP)));
    return Array.from({ length: Math.ceil(rows / rowsASlice) }, (_, slice) => {
      const first = slice * rowsASlice;
      const workgroups: [number, number] = [tiles, Math.min(rowsASlice, rows - first)];
      return { ...world.stage(shaders.searchAll, workgroups, part({ first })), isSlice: rows > rowsASlice };
    });
  },
  respond: resolveContacts,
};

const neighbors: GpuMethod = {
  buffers: (capacity, binCount) => ({ ...grid.buffers(capacity, binCount), anchors: capacity }),
  lists: { ...grid.lists, neighbors: 2.5 }, // enough for the default skin
  prepare: sortDiscs,
  move: (world) => [...amongObstacles(world, shaders.drift), ...sortDiscs(world)],
  buildList: (world) => [world.overDiscs(shaders.buildNeighbors, onNeighborList(world))],
  search: (world) => [overList(world, shaders.searchNeighbors, 'neighbors')],
  respond: resolveContacts,
};

const stochastic: GpuMethod = {
  buffers: (capacity, binCount) => ({
    ...sortBuffers(capacity, binCount),
    priorities: capacity,
    crowds: Math.ceil(capacity / CROWD),
  }),
  lists: {},
  ordersBins: true,
  move: grid.move,
  search: (world) => [world.stage(shaders.sample, covering(shaders.sample, world.plan.binCount))],
  respond(world, { crowded }) {
    const workgroups = Math.min(MOST_CROWD_WORKGROUPS, Math.ceil(world.capacity / CROWD / 4));
    const slice = (resumes: boolean): Dispatch[] => [
      ...(crowded ? [world.stage(shaders.sampleCrowds, [workgroups, 1], part({ resumes }))] : []),
      world.stage(shaders.finishSampling, [1, 1], part({ resumes })),
    ];
    return { respond: slice(false), resume: slice(true) };
  },
};

export const GPU_METHODS: Record<Method, GpuMethod> = { brute, grid, neighbors, stochastic };

/** What follows the contacts, for any method. src/backends/host/finish.ts is the twin. */
function finish(world: GpuWorld): Dispatch[] {
  const { variant, rings } = world;
  const { SPRINGS, MOVERS, OBSTACLES } = variant;
  return [
    SPRINGS ? eachTesting(world, shaders.settle, 2 * (rings.room.movers + world.mostCapsules)) : [],
    MOVERS && !SPRINGS ? eachTesting(world, shaders.meetMovers, rings.room.movers) : [],
    OBSTACLES && !SPRINGS ? amongObstacles(world, shaders.holdBack) : [],
    variant.OPEN
      ? [
          ...eachTesting(world, shaders.findLeavers, rings.room.candidates / 32),
          world.stage(shaders.exchange, [1, 1]),
        ]
      : [],
    variant.FINISHED_LATER ? [world.stage(shaders.finishStep, [1, 1])] : [],
  ].flat();
}

export function phasesOf(world: GpuWorld, pacing: Pacing): Phases {
  const { method, params } = world;
  const [{ respond, resume }, after] = [method.respond(world, pacing), finish(world)];
  const noteStarts = notesStarts(params) ? [world.overDiscs(shaders.noteStarts)] : [];
  return {
    move: [...noteStarts, ...method.move(world)],
    buildList: method.buildList?.(world) ?? [],
    search: method.search(world),
    respond: [...respond, ...after],
    resume: [...resume, ...after],
  };
}
