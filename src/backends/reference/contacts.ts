import { collide } from '../../physics/hard/collide.js';
import { touchPair } from '../../physics/soft/touch.js';
import type { World } from '../../physics/world.js';
import { PairList } from './pair-list.js';

/** The overlapping pairs of one step. Every exact method collects into this, and it alone resolves them. */
export class Contacts extends PairList {
  /** A priority in the upper half of each, and the number of a pair in the lower. */
  private keys = new BigUint64Array(0);

  /** Answers the pairs, and forgets them. */
  resolve(world: World): void {
    const { count, slots } = this;
    if (!world.params.soft) this.collideInOrder(world);
    else for (let pair = 0; pair < count; pair++) touchPair(world, slots[2 * pair], slots[2 * pair + 1]);
    world.tally.contacts.add(count);
    this.clear();
  }

  /** That of their lower priority, then of their higher one. */
  private collideInOrder(world: World): void {
    const { count, slots } = this;
    const { priority } = world.discs;
    if (this.keys.length < count) this.keys = new BigUint64Array(slots.length / 2);
    const words = new Uint32Array(this.keys.buffer);
    for (let pair = 0; pair < count; pair++) {
      const i = slots[2 * pair];
      const j = slots[2 * pair + 1];
      if (priority[i] > priority[j]) [slots[2 * pair], slots[2 * pair + 1]] = [j, i];
      words[2 * pair] = pair;
      words[2 * pair + 1] = priority[slots[2 * pair]];
    }
    this.keys.subarray(0, count).sort();
    // The pairs from `start` up to `end` have the same first disc.
    for (let start = 0, end = 0; start < count; start = end) {
      const first = slots[2 * words[2 * start]];
      for (; end < count && slots[2 * words[2 * end]] === first; end++)
        words[2 * end + 1] = priority[slots[2 * words[2 * end] + 1]];
      if (end - start > 1) this.keys.subarray(start, end).sort();
      for (let k = start; k < end; k++) collide(world, first, slots[2 * words[2 * k] + 1]);
    }
  }
}
