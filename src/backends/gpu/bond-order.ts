import type { Census } from '../../core/discs.js';
import { nearestRound, usualReaches } from '../../measure/bond-order.js';
import { covering, encodeDispatches } from './dispatch.js';
import { checked } from './faults.js';
import type { Value } from './layout.js';
import { shaders } from './shaders.js';
import { indexIn, ranksIn } from './transfer.js';
import { Workspace, type Handle } from './workspace.js';
import type { GpuWorld } from './world.js';

/** The first rounds of src/measure/bond-order.ts, with buffers that `owner` frees. A few discs may stay unsettled. */
export class BondOrderSearch {
  readonly buffers: Record<'nearest_heads' | 'nearest_links' | 'psi6', Handle>;

  constructor(private readonly owner: Workspace) {
    this.buffers = owner.declare(shaders.listNearest, { nearest_heads: 1, nearest_links: 1, psi6: 1 });
  }

  /** Makes room for a world's discs, and plans the rounds. */
  private prepare({ capacity, start }: GpuWorld, { count, meanRadius }: Census): Value[] {
    // Each distinct plan keeps a buffer for good, so the count is rounded to keep the plans few.
    const about = Math.SQRT2 ** Math.round(2 * Math.log2(Math.max(1, count)));
    const { box } = start.setup;
    const rounds = usualReaches(box, about, meanRadius).map((reach) => nearestRound(box, capacity, reach));
    this.buffers.nearest_heads.reserve(rounds[0].mask + 1);
    for (const name of ['nearest_links', 'psi6'] as const) this.buffers[name].reserve(capacity);
    return rounds.map((round, k) => ({ ...round, is_first: k === 0 }));
  }

  encode(encoder: GPUCommandEncoder, world: GpuWorld, census: Census, choice: Value = {}): void {
    const { owner, buffers } = this;
    for (const nearest_round of this.prepare(world, census)) {
      const options = { bind: { ...world.buffers, ...buffers }, uniforms: { nearest_round, choice } };
      encoder.clearBuffer(buffers.nearest_heads.buffer);
      encodeDispatches(
        encoder,
        [shaders.listNearest, shaders.sumBondOrder].map((shader) =>
          owner.stage(shader, covering(shader, world.capacity), options),
        ),
      );
    }
  }
}

/** Two numbers for each disc, in the order of ids. The search's buffers are freed again. */
export async function sumBondOrder(world: GpuWorld, census: Census, choice: Value): Promise<Int32Array> {
  const owner = new Workspace(world.device);
  const { count, used } = world.population;
  try {
    const search = await checked(world.device, () => new BondOrderSearch(owner));
    const sources = [search.buffers.psi6, ...(used > count ? [world.buffers.motions] : [])];
    const fetched = await owner.fetch(sources, () =>
      owner.submit((encoder) => search.encode(encoder, world, census, choice)),
    );
    const [byIndex, motions] = fetched.map((bytes) => new Int32Array(bytes));
    if (!motions) return byIndex.subarray(0, 2 * count);
    // Discs that have gone leave gaps among the indices.
    const psi6 = new Int32Array(2 * count);
    ranksIn(world, motions).forEach((rank, slot) => {
      const at = 2 * indexIn(motions, slot);
      [psi6[2 * rank], psi6[2 * rank + 1]] = [byIndex[at], byIndex[at + 1]];
    });
    return psi6;
  } finally {
    owner.destroy();
  }
}
