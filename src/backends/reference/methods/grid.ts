// The grid: cut the box into cells that are at least a diameter wide. A disc can then only touch those in its own cell
// and the eight around it, so the checks grow with N, and not with its square.
// core/grid-plan.ts lays out the cells. A bin is a cell's list of discs; in a box that is nearly empty, far cells share one.
// Much smaller discs have a level of finer cells, and most scenes have only one level.
import type { Slots } from '../../../core/discs.js';
import { binAlong, binAt, binsAround, levelOf, type GridPlan } from '../../../core/grid-plan.js';
import type { World } from '../../../physics/world.js';
import { planForStart, type EngineStart } from '../../engine.js';
import { Pairs, within } from '../pair-list.js';
import type { ReferenceMethod } from './method.js';

const EMPTY: number[] = [];

export class Grid implements ReferenceMethod {
  private readonly plan: GridPlan;

  constructor(start: EngineStart) {
    this.plan = planForStart(start);
  }

  /** With a margin, it also finds the pairs that are that far from touching. */
  search({ discs, params, tally }: World, margin = 0): Pairs {
    const bins = this.fillBins(discs);
    const found = new Pairs();
    let checks = 0;
    for (let i = 0; i < discs.count; i++) {
      // A disc looks among its equals and among larger discs, whose levels come first.
      const ownDepth = levelOf(this.plan, discs.radius[i]);
      for (let depth = 0; depth <= ownDepth; depth++) {
        const level = this.plan.levels[depth];
        const columns = binsAround(level.x, binAlong(level.x, discs.x[i]));
        for (const row of binsAround(level.y, binAlong(level.y, discs.y[i]))) {
          for (const column of columns) {
            for (const j of bins[binAt(level, column, row)]) {
              // Two discs of one level see each other, and one check is enough.
              if (depth === ownDepth && j <= i) continue;
              checks++;
              if (within(discs, params.box, i, j, margin)) found.add(i, j);
            }
          }
        }
      }
    }
    tally.checks.add(checks);
    return found;
  }

  /** The discs of each bin. */
  private fillBins({ count, x, y, radius }: Slots): number[][] {
    const bins = new Array<number[]>(this.plan.binCount).fill(EMPTY);
    for (let i = 0; i < count; i++) {
      const level = this.plan.levels[levelOf(this.plan, radius[i])];
      const bin = binAt(level, binAlong(level.x, x[i]), binAlong(level.y, y[i]));
      if (bins[bin] === EMPTY) bins[bin] = [i];
      else bins[bin].push(i);
    }
    return bins;
  }
}
