// The ordering by id that a step has left undone, because one dispatch would have taken too long over it.
import { LIMITS } from '../model/limits.js';
import { unpack } from './layout.js';
import { SLICE_CHECKS, overDiscsInSlices, part } from './methods.js';
import { SHARDS, type Rig } from './rig.js';
import { shaders } from './shaders.js';
import { covering } from './workspace.js';

const SLICES_A_LOOK = 4;

/** `link` has emptied the head of every chain but these. */
export async function sortLongChains(rig: Rig): Promise<void> {
  const { sortChains } = shaders;
  const heads = new Uint32Array((await rig.fetch(['heads']))[0]).filter(Boolean);
  const sorts = Array.from(heads, (first) => ({ first }));
  await rig.fetch([], () => {
    rig.free('chain_sorts'); // the shader counts the chains by its size
    rig.set(sortChains, 'chain_sorts', sorts);
  });
  for (let unsorted = heads.length; unsorted > 0;) {
    const [shards] = await rig.fetch(['shards'], () => {
      const slice = rig.stage(sortChains, covering(sortChains, heads.length), part(0));
      rig.run([{ ...slice, isSlice: true }], SLICES_A_LOOK);
    });
    ({ unsorted } = unpack(SHARDS, shards));
  }
}

/** No crowded cell has been sampled yet, so the sort's own copy of its discs still holds. */
export async function orderFullCells(rig: Rig): Promise<void> {
  await rig.fetch([], () => {
    rig.run(overDiscsInSlices(rig, shaders.orderCrowds, SLICE_CHECKS / LIMITS.cellDiscs));
    rig.setMember(shaders.sample, 'crowds', 'stall', 0);
  });
}
