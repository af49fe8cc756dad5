// Lays out the memory for the kernels in backends/wasm/kernels/pairs/.
import { Heap, sizeOf } from '../backends/wasm/heap.js';
import { instantiate, kernelModule, type Kernels } from '../backends/wasm/module.js';
import { LIMITS } from '../core/limits.js';
import { tooManyNear, type Pairs } from './points.js';
import { FINEST_LEVEL, tableFor, type Search, type Sketcher } from './sketch.js';
import { Spare } from './spare.js';

/** The arrays of a BroadPhase that have a word for each point. */
// prettier-ignore
const COLUMNS = [
  'givenXs', 'givenYs', 'givenReaches', 'binsByIndex', 'xs', 'ys', 'reaches', 'indices', 'bins', 'marked', 'marks',
];
const PAIRS_A_POINT = 2;
const GROWTH = 1.25;
const LISTS = 4;
/** More words than the heap adds to an array. */
const PADDING = 64;

/** A search is synchronous, so all finders can share one memory. */
const shared = new Spare<CpuSearch>();

export class CpuSearch implements Search {
  static async open(): Promise<CpuSearch> {
    if (shared.value) return shared.value;
    const module = await kernelModule(false);
    const heap = new Heap();
    const kernels = await instantiate(module, heap.memory);
    const search = shared.value ?? new CpuSearch(heap, kernels);
    search.share();
    return search;
  }

  private constructor(
    private readonly heap: Heap,
    private readonly kernels: Kernels,
  ) {}

  private share(): void {
    shared.keep(this, this.heap.words.byteLength);
  }

  find({ count, spans: [spanX, spanY], write }: Sketcher, brute: boolean): Pairs {
    const { heap, kernels } = this;
    const words = (length: number): number => heap.take(4 * length);
    const table = tableFor(count);
    heap.end = kernels.HEAP;
    const job = heap.take(sizeOf('BroadPhase'));
    const byPoint = Object.fromEntries(COLUMNS.map((name) => [name, words(count)]));
    heap.write('BroadPhase', job, {
      ...{ count, spanX, spanY, finestLevel: FINEST_LEVEL, mostPairs: LIMITS.pairs, ...table, ...byPoint },
      ...{ cells: words(2 * (FINEST_LEVEL + 1)), starts: words(table.binMask + 2), shuffles: words(16 * 4) },
    });
    write({
      x: new Int32Array(heap.words.buffer, byPoint.givenXs, count),
      y: new Int32Array(heap.words.buffer, byPoint.givenYs, count),
      reach: new Float32Array(heap.words.buffer, byPoint.givenReaches, count),
    });
    // The lists take all the room that earlier searches have left, so that a search is seldom repeated.
    const listsStart = heap.end;
    const room = (heap.words.byteLength - listsStart) / 4 / LISTS - PADDING;
    for (let wanted = Math.max(room, PAIRS_A_POINT * count); ; heap.end = listsStart) {
      const capacity = Math.min(LIMITS.pairs, Math.ceil(wanted));
      const [lower, higher, spareLower, spareHigher] = Array.from({ length: LISTS }, () => words(capacity));
      heap.write('BroadPhase', job, { capacity, lower, higher, spareLower, spareHigher });
      this.share();
      const found = kernels.findCandidates(brute);
      if (found > LIMITS.pairs) throw tooManyNear();
      wanted = GROWTH * found;
      if (found > capacity) continue;
      const { buffer } = heap.words;
      return { i: new Uint32Array(buffer, lower, found), j: new Uint32Array(buffer, higher, found) };
    }
  }
}
