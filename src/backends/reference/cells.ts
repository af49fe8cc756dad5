import type { Slots } from '../../core/discs.js';
import { binAlong, binAt, levelOf, type GridPlan } from '../../core/grid-plan.js';
import { copySlots, slotColumns } from '../host/slots.js';

type Words = Int32Array | Uint32Array;

function gather(into: Words, from: Words, sources: Int32Array, count: number): void {
  for (let slot = 0; slot < count; slot++) into[slot] = from[sources[slot]];
}

/** Keeps the discs in cell order by counting sort, so that neighbours in the box are neighbours in memory. */
export class Cells {
  /** After a sort, bin b holds the slots from starts[b] up to starts[b + 1]. */
  readonly starts: Int32Array;
  /** After a sort, the bin of each slot. */
  readonly bins: Int32Array;
  private readonly unsortedBins: Int32Array;
  /** The slot that each disc comes from. */
  private readonly sources: Int32Array;
  private spare: Slots;

  constructor(
    readonly plan: GridPlan,
    discs: Slots,
  ) {
    this.starts = new Int32Array(plan.binCount + 1);
    this.bins = new Int32Array(discs.index.length);
    this.unsortedBins = new Int32Array(discs.index.length);
    this.sources = new Int32Array(discs.index.length);
    this.spare = copySlots(discs);
  }

  /** Returns the sorted discs, and keeps the given ones as its next buffer. */
  sort(discs: Slots): Slots {
    this.count(discs);
    this.assignSlots(discs.count);
    return this.move(discs);
  }

  /** The same, with the discs of each bin in the order of their priorities. */
  sortByBinAndPriority(discs: Slots): Slots {
    this.count(discs);
    this.assignSlots(discs.count);
    this.orderByPriority(discs);
    return this.move(discs);
  }

  private count({ count, x, y, radius }: Slots): void {
    const { plan, starts, unsortedBins } = this;
    starts.fill(0);
    for (let i = 0; i < count; i++) {
      const level = plan.levels[levelOf(plan, radius[i])];
      const bin = binAt(level, binAlong(level.x, x[i]), binAlong(level.y, y[i]));
      unsortedBins[i] = bin;
      starts[bin]++;
    }
  }

  private assignSlots(count: number): void {
    const { starts, bins, unsortedBins, sources } = this;
    for (let bin = 0, end = 0; bin < starts.length; bin++) starts[bin] = end += starts[bin];
    // Filling each bin from its end leaves `starts` at the beginnings.
    for (let i = count - 1; i >= 0; i--) {
      const slot = --starts[unsortedBins[i]];
      sources[slot] = i;
      bins[slot] = unsortedBins[i];
    }
  }

  // Insertion sort, since the last step left each bin nearly in order.
  private orderByPriority({ count, priority }: Slots): void {
    const { starts, bins, sources } = this;
    for (let next = 1; next < count; next++) {
      const start = starts[bins[next]];
      const source = sources[next];
      let slot = next;
      for (; slot > start && priority[sources[slot - 1]] > priority[source]; slot--)
        sources[slot] = sources[slot - 1];
      sources[slot] = source;
    }
  }

  private move(discs: Slots): Slots {
    const sorted = this.spare;
    for (const name of slotColumns(discs)) gather(sorted[name]!, discs[name]!, this.sources, discs.count);
    sorted.count = discs.count;
    this.spare = discs;
    return sorted;
  }
}
