import { collide } from '../model/contact.js';
import { RANKS, packPair } from '../model/engine.js';
import type { World } from '../model/world.js';
import { PairList } from './pair-list.js';

/** Pairs whose discs are fetched together. */
const AHEAD = 64;

/** The order of ids jumps all over memory. Reading many discs in one tight loop lets their waits overlap. */
function fetchAhead({ bodies }: World, slots: Int32Array, start: number, end: number): number {
  const { x, y, vx, vy, radius, mass, rank } = bodies;
  let bits = 0;
  for (let k = start; k < end; k++) {
    const i = slots[k];
    bits ^= x[i] ^ y[i] ^ vx[i] ^ vy[i] ^ radius[i] ^ mass[i] ^ rank[i];
  }
  return bits;
}

/** The overlapping pairs of one step. Every exact method collects into this, and it alone resolves them. */
export class Contacts extends PairList {
  /** Kept only so that the compiler keeps the reads. */
  private fetched = 0;
  private packed = new Float64Array(0);
  /** By rank, for the discs in a pair. */
  private readonly slotOf: Int32Array;

  constructor(discCount: number) {
    super();
    this.slotOf = new Int32Array(discCount);
  }

  /** The pairs as packed ranks, in (i, j) order. */
  sorted(rank: Int32Array): Float64Array {
    const { count, slots, slotOf } = this;
    if (this.packed.length < count) this.packed = new Float64Array(slots.length / 2);
    for (let k = 0; k < count; k++) {
      const i = slots[2 * k];
      const j = slots[2 * k + 1];
      slotOf[rank[i]] = i;
      slotOf[rank[j]] = j;
      this.packed[k] = packPair(rank[i], rank[j]);
    }
    return this.packed.subarray(0, count).sort();
  }

  /** Resolves the pairs one after another in (i, j) order, and forgets them. */
  resolve(world: World): void {
    const pairs = this.sorted(world.bodies.rank);
    const { slots, slotOf } = this;
    for (let k = 0; k < pairs.length; k++) {
      const lower = (pairs[k] / RANKS) | 0;
      slots[2 * k] = slotOf[lower];
      slots[2 * k + 1] = slotOf[(pairs[k] - lower * RANKS) | 0];
    }
    for (let k = 0; k < pairs.length; k++) {
      if (k % AHEAD === 0)
        this.fetched ^= fetchAhead(world, slots, 2 * k, 2 * Math.min(k + AHEAD, pairs.length));
      collide(world, slots[2 * k], slots[2 * k + 1]);
    }
    world.tally.contacts.add(pairs.length);
    this.clear();
  }
}
