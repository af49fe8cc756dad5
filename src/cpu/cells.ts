import type { Bodies } from '../model/discs.js';
import { binAlong, binAt, levelOf, type GridPlan } from '../model/grid-plan.js';
import { copyBodies } from './bodies.js';

const COLUMNS = ['rank', 'x', 'y', 'vx', 'vy', 'radius', 'mass'] as const;

function gather(into: Int32Array, from: Int32Array, sources: Int32Array): void {
  for (let slot = 0; slot < sources.length; slot++) into[slot] = from[sources[slot]];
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
  /** Those that differ between discs. Equal radii or masses need no moving. */
  private readonly columns: (typeof COLUMNS)[number][];
  private spare: Bodies;

  constructor(
    readonly plan: GridPlan,
    bodies: Bodies,
  ) {
    this.starts = new Int32Array(plan.binCount + 1);
    this.bins = new Int32Array(bodies.count);
    this.unsortedBins = new Int32Array(bodies.count);
    this.sources = new Int32Array(bodies.count);
    const varies = (column: Int32Array): boolean => column.some((value) => value !== column[0]);
    this.columns = COLUMNS.filter((name) => (name !== 'radius' && name !== 'mass') || varies(bodies[name]));
    this.spare = copyBodies(bodies);
  }

  /** Returns the sorted discs, and keeps the given ones as its next buffer. */
  sort(bodies: Bodies): Bodies {
    this.count(bodies);
    this.assignSlots();
    return this.move(bodies);
  }

  /** The same, with the discs of each bin in the order of their ids. */
  sortByBinAndId(bodies: Bodies): Bodies {
    this.count(bodies);
    this.assignSlots();
    this.orderById(bodies.rank);
    return this.move(bodies);
  }

  private count({ count, x, y, radius }: Bodies): void {
    const { plan, starts, unsortedBins } = this;
    starts.fill(0);
    for (let i = 0; i < count; i++) {
      const level = plan.levels[levelOf(plan, radius[i])];
      const bin = binAt(level, binAlong(level.x, x[i]), binAlong(level.y, y[i]));
      unsortedBins[i] = bin;
      starts[bin]++;
    }
  }

  private assignSlots(): void {
    const { starts, bins, unsortedBins, sources } = this;
    for (let bin = 0, end = 0; bin < starts.length; bin++) starts[bin] = end += starts[bin];
    // Filling each bin from its end leaves `starts` at the beginnings.
    for (let i = sources.length - 1; i >= 0; i--) {
      const slot = --starts[unsortedBins[i]];
      sources[slot] = i;
      bins[slot] = unsortedBins[i];
    }
  }

  // Insertion sort, since the last step left each bin nearly in order.
  private orderById(rank: Int32Array): void {
    const { starts, bins, sources } = this;
    for (let next = 1; next < sources.length; next++) {
      const start = starts[bins[next]];
      const source = sources[next];
      let slot = next;
      for (; slot > start && rank[sources[slot - 1]] > rank[source]; slot--)
        sources[slot] = sources[slot - 1];
      sources[slot] = source;
    }
  }

  private move(bodies: Bodies): Bodies {
    const sorted = this.spare;
    for (const name of this.columns) gather(sorted[name], bodies[name], this.sources);
    this.spare = bodies;
    return sorted;
  }
}
