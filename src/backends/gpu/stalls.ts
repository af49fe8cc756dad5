// A step that cannot finish on its own stalls. The stage that finds out notes why in `shards.stall` or `crowds.stall`,
// and the step's last stage, `drain` or `finish-sampling`, copies that to `control.stall` in place of completing the
// step. From then on every stage does nothing, until the host has read `control` and done what this table says.
import { LIMITS, tooCrowded } from '../../core/limits.js';
import { covering } from './dispatch.js';
import { drainHits } from './hits.js';
import type { Phases } from './phases.js';
import { shaders } from './shaders.js';
import { SLICE_CHECKS, inSlices, part } from './stages.js';
import type { GpuWorld } from './world.js';

const { CONTACTS_FULL, NEIGHBORS_FULL, SLICE_SPENT, LONG_CHAINS, FULL_CELLS, TOO_CROWDED, HITS_FULL } =
  shaders.drain.constants;

/** Slices that are queued between two read-backs. Those that turn out not to be needed do nothing. */
const SORT_SLICES = 4;
const RESUME_SLICES = 16;

interface Stall {
  /** What the host does about it. */
  remedy?(world: GpuWorld): Promise<unknown>;
  /** The phases that then finish the step. Those before them are done, so that nothing moves or counts twice. */
  goesOn: (keyof Phases)[];
}

export const STALLS: Record<number, Stall> = {
  // Raised by a search, when a contact does not fit their list.
  [CONTACTS_FULL]: { remedy: (world) => world.growIfFull('contacts'), goesOn: ['search', 'respond'] },
  // By `build-neighbors`, likewise. `search-neighbors` passes it on.
  [NEIGHBORS_FULL]: {
    remedy: (world) => world.growIfFull('neighbors'),
    goesOn: ['buildList', 'search', 'respond'],
  },
  // By `drain` or `finish-sampling`, when work is left after as many rounds as one dispatch may take, or at the first crowd.
  [SLICE_SPENT]: { goesOn: ['resume'] },
  // By `link`, for a disc with more than `longestChain` contacts.
  [LONG_CHAINS]: { remedy: sortLongChains, goesOn: ['resume'] },
  // By `sample`, for a cell with more than `mostOrdered` discs.
  [FULL_CELLS]: { remedy: orderFullCells, goesOn: ['resume'] },
  // By `sample`, for a cell past LIMITS.cellDiscs. It ends the run.
  [TOO_CROWDED]: { remedy: () => Promise.reject(tooCrowded()), goesOn: [] },
  // By `finish-step`, when the next step's hits might not fit. The step itself is complete.
  [HITS_FULL]: { remedy: drainHits, goesOn: [] },
};

/** Queues the rest of a stalled step, once its remedy is done. */
export function goOn(world: GpuWorld, stall: number, phases: Phases): void {
  const { goesOn } = STALLS[stall];
  const resumes = goesOn.includes('resume');
  // Only resuming dispatches run under SLICE_SPENT, so steps that a caller submits meanwhile stay idle.
  world.buffers.control.setMember('stall', resumes ? SLICE_SPENT : 0);
  if (!resumes) world.buffers.control.setMember('repeating', stall);
  const dispatches = goesOn.flatMap((phase) => phases[phase]);
  world.run(dispatches, resumes ? RESUME_SLICES : 1);
}

/** `link` has emptied the head of every chain but these. */
async function sortLongChains(world: GpuWorld): Promise<void> {
  const { heads, chain_sorts, shards } = world.buffers;
  const firsts = new Uint32Array((await world.fetch([heads]))[0]).filter(Boolean);
  // A new buffer, since the shader counts the chains by its size.
  await world.fetch([], () =>
    chain_sorts.allocate(firsts.length).set(Array.from(firsts, (first) => ({ first }))),
  );
  const sortSome = (): void => {
    const slice = world.stage(shaders.sortChains, covering(shaders.sortChains, firsts.length), part());
    world.run([{ ...slice, isSlice: true }], SORT_SLICES);
  };
  for (let left = firsts.length; left > 0;) left = (await shards.read(sortSome)).long_chains;
}

/** No crowded cell has been sampled yet. */
async function orderFullCells(world: GpuWorld): Promise<void> {
  await world.fetch([], () => {
    world.run(inSlices(world, shaders.orderCrowds, SLICE_CHECKS / LIMITS.cellDiscs));
    world.buffers.crowds.setMember('stall', 0);
  });
}
