import type { Bodies } from '../model/discs.js';
import { binAlong, binAt, levelOf, type GridPlan } from '../model/grid-plan.js';
import { copyBodies } from './bodies.js';

/** Keeps the discs in cell order by counting sort, so that neighbours in the box are neighbours in memory. */
export class Cells {
  /** After a sort, bin b holds the slots from starts[b] up to starts[b + 1]. */
  readonly starts: Int32Array;
  private readonly bins: Int32Array;
  /** The slot that each disc comes from. */
  private readonly sources: Int32Array;
  private spare: Bodies;

  constructor(
    readonly plan: GridPlan,
    bodies: Bodies,
  ) {
    this.starts = new Int32Array(plan.binCount + 1);
    this.bins = new Int32Array(bodies.count);
    this.sources = new Int32Array(bodies.count);
    this.spare = copyBodies(bodies);
  }

  /** Returns the sorted discs, and keeps the given ones as its next buffer. */
  sort(bodies: Bodies): Bodies {
    this.assignSlots(bodies);
    return this.move(bodies);
  }

  /** The same, with the discs of each bin in the order of their ids. */
  sortByBinAndId(bodies: Bodies): Bodies {
    this.assignSlots(bodies);
    const { starts } = this;
    for (let bin = 0; bin < this.plan.binCount; bin++)
      this.orderById(bodies.rank, starts[bin], starts[bin + 1]);
    return this.move(bodies);
  }

  private assignSlots({ count, x, y, radius }: Bodies): void {
    const { plan, starts, bins, sources } = this;
    starts.fill(0);
    for (let i = 0; i < count; i++) {
      const level = plan.levels[levelOf(plan, radius[i])];
      const bin = binAt(level, binAlong(level.x, x[i]), binAlong(level.y, y[i]));
      bins[i] = bin;
      starts[bin]++;
    }
    for (let bin = 0, end = 0; bin < starts.length; bin++) starts[bin] = end += starts[bin];
    // Filling each bin from its end leaves `starts` at the beginnings.
    for (let i = count - 1; i >= 0; i--) sources[--starts[bins[i]]] = i;
  }

  // Insertion sort, since the last step left the bin nearly in order.
  private orderById(rank: Int32Array, start: number, end: number): void {
    const { sources } = this;
    for (let next = start + 1; next < end; next++) {
      const source = sources[next];
      let slot = next;
      for (; slot > start && rank[sources[slot - 1]] > rank[source]; slot--)
        sources[slot] = sources[slot - 1];
      sources[slot] = source;
    }
  }

  private move(bodies: Bodies): Bodies {
    const { sources, spare } = this;
    const { rank, x, y, vx, vy, radius, mass } = spare;
    for (let slot = 0; slot < bodies.count; slot++) {
      const source = sources[slot];
      rank[slot] = bodies.rank[source];
      x[slot] = bodies.x[source];
      y[slot] = bodies.y[source];
      vx[slot] = bodies.vx[source];
      vy[slot] = bodies.vy[source];
      radius[slot] = bodies.radius[source];
      mass[slot] = bodies.mass[source];
    }
    this.spare = bodies;
    return spare;
  }
}
