import { LIMITS, tooManyPairs } from '../../core/limits.js';

/** Takes the pairs of slots that a search finds. */
export interface PairSink {
  add(i: number, j: number): void;
}

/** Pairs of slots, in a buffer that grows and is then reused. */
export class PairList implements PairSink {
  count = 0;
  /** Pair k is slots[2k] and slots[2k + 1]. */
  slots = new Int32Array(1024);

  add(i: number, j: number): void {
    if (2 * this.count === this.slots.length) this.grow();
    this.slots[2 * this.count] = i;
    this.slots[2 * this.count + 1] = j;
    this.count++;
  }

  clear(): void {
    this.count = 0;
  }

  private grow(): void {
    if (this.count >= LIMITS.pairs) throw tooManyPairs(LIMITS.pairs);
    const slots = new Int32Array(2 * this.slots.length);
    slots.set(this.slots);
    this.slots = slots;
  }
}
