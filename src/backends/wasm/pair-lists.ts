import { LIMITS, tooManyPairs } from '../../core/limits.js';
import { sizeOf, type Heap } from './heap.js';
import type { Kernels, Task, Work } from './module.js';

/** Every chunk gets room for an eighth more than it needs, and for this many of its discs' number on top. */
const SPARE_A_DISC = 0.25;

/** A list of pairs for each chunk, as in kernels/pair-list.ts. */
export class PairLists {
  readonly address: number;
  private readonly lists: number[];
  private readonly spare: number;

  /** `makeRoom` lays out the memory anew, and calls `place` on its way. */
  constructor(
    private readonly heap: Heap,
    private readonly kernels: Kernels,
    { count, chunkCount }: { count: number; chunkCount: number },
    private readonly makeRoom: () => void,
  ) {
    this.address = heap.take(chunkCount * kernels.LIST_BYTES);
    this.lists = Array.from({ length: chunkCount }, (_, k) => this.address + k * kernels.LIST_BYTES);
    this.spare = Math.ceil((SPARE_A_DISC * count) / chunkCount) + 64;
  }

  private counts(): number[] {
    return this.lists.map((list) => this.heap.read('PairList', list, 'count'));
  }

  /** Takes room for what the last search found, with so much scratch for each pair. The pairs themselves are lost. */
  place(scratchBytes: number): void {
    const capacities = this.counts().map((count) => count + (count >> 3) + this.spare);
    const total = capacities.reduce((sum, capacity) => sum + capacity);
    let [pairs, scratch] = [this.heap.take(total * sizeOf('Pair')), this.heap.take(total * scratchBytes)];
    for (const [k, capacity] of capacities.entries()) {
      this.heap.write('PairList', this.lists[k], { pairs, scratch, capacity });
      pairs += capacity * sizeOf('Pair');
      scratch += capacity * scratchBytes;
    }
  }

  /** Repeats a search until its pairs fit. */
  *fill(search: Task): Work {
    for (;;) {
      yield search;
      if (this.kernels.acceptSearch(this.address)) return;
      if (this.counts().reduce((sum, count) => sum + count) > LIMITS.pairs) throw tooManyPairs(LIMITS.pairs);
      this.makeRoom();
    }
  }

  /** The two slots of every pair, one after the other. */
  slots(): Int32Array[] {
    return this.counts().map((count, k) => {
      const first = this.heap.read('PairList', this.lists[k], 'pairs') / 4;
      return this.heap.words.subarray(first, first + 2 * count);
    });
  }
}
