import { shorter } from '../../../core/arithmetic.js';
import { nearest, type Box } from '../../../core/box.js';
import type { Slots } from '../../../core/discs.js';
import { binAlong, binAt, type GridAxis, type Level } from '../../../core/grid-plan.js';
import type { Cells } from '../cells.js';
import type { PairSink } from '../pair-list.js';

/**
 * Tests each disc against those in its own and adjacent cells, for pairs closer than their radii plus
 * `margin`. The discs must be sorted by `cells`. Returns the number of checks.
 */
export function searchCells(discs: Slots, box: Box, cells: Cells, margin: number, found: PairSink): number {
  const search = new CellSearch(discs, box, cells, margin, found);
  const { levels } = cells.plan;
  for (let depth = 0; depth < levels.length; depth++) {
    for (let row = 0; row < levels[depth].y.bins; row++) search.withinLevel(levels[depth], row);
    for (let coarser = 0; coarser < depth; coarser++) search.acrossLevels(levels[depth], levels[coarser]);
  }
  return search.checks;
}

/** Whether the straight way between adjacent bins is also the shortest. */
const isRoomy = ({ cells, bins }: GridAxis): boolean => cells === bins && bins > 2;

/** Cells side by side are one run of slots, so every test is of one disc against a run. */
class CellSearch {
  checks = 0;

  constructor(
    private readonly discs: Slots,
    private readonly box: Box,
    private readonly cells: Cells,
    private readonly margin: number,
    private readonly found: PairSink,
  ) {}

  /** Half of the neighbourhood meets each pair once: the rest of a disc's cell, the next, and three above. */
  withinLevel(level: Level, row: number): void {
    const { starts, bins } = this.cells;
    const first = binAt(level, 0, row);
    const last = first + level.x.bins - 1;
    const isTop = row === level.y.bins - 1;
    const hasAbove = !isTop || level.y.wraps;
    const up = binAt(level, 0, isTop ? 0 : row + 1) - first;
    if (!isTop && isRoomy(level.x) && isRoomy(level.y)) {
      this.withinPlainRow(first, last, up);
    } else {
      for (let i = starts[first], end = starts[last + 1]; i < end; i++) {
        const left = Math.max(bins[i] - 1, first);
        const right = Math.min(bins[i] + 1, last);
        this.testRun(i, i + 1, starts[right + 1]);
        if (hasAbove) this.testRun(i, starts[left + up], starts[right + up + 1]);
      }
    }
    if (!level.x.wraps) return;
    this.testBins(last, first);
    if (hasAbove) this.testBins(last, first + up);
    if (hasAbove) this.testBins(first, last + up);
  }

  /** The same where no pair meets across a periodic edge, which is nearly everywhere. Most time is spent here. */
  private withinPlainRow(first: number, last: number, up: number): void {
    const { starts, bins } = this.cells;
    const { x, y, radius } = this.discs;
    const { margin, found } = this;
    let checks = 0;
    for (let i = starts[first], end = starts[last + 1]; i < end; i++) {
      const left = bins[i] > first ? bins[i] - 1 : first;
      const right = bins[i] < last ? bins[i] + 1 : last;
      const beside = starts[right + 1] - i - 1;
      const above = starts[left + up];
      const total = beside + starts[right + up + 1] - above;
      const gap = above - beside - i - 1;
      const xi = x[i];
      const yi = y[i];
      const reach = radius[i] + margin;
      // One loop takes both runs, jumping the gap without a branch: every loop's end is a misprediction.
      for (let k = 0; k < total; k++) {
        const j = i + 1 + k + (gap & ~((k - beside) >> 31));
        if (shorter(x[j] - xi, y[j] - yi, reach + radius[j])) found.add(i, j);
      }
      checks += total;
    }
    this.checks += checks;
  }

  /** Larger discs never look for smaller ones, so the smaller look all around. */
  acrossLevels(fine: Level, coarse: Level): void {
    const { starts } = this.cells;
    const top = coarse.y.bins - 1;
    for (let i = starts[fine.firstBin], end = starts[binAt(fine, 0, fine.y.bins)]; i < end; i++) {
      const column = binAlong(coarse.x, this.discs.x[i]);
      const row = binAlong(coarse.y, this.discs.y[i]);
      this.testRow(i, coarse, column, row);
      if (row > 0 || coarse.y.wraps) this.testRow(i, coarse, column, row > 0 ? row - 1 : top);
      if (row < top || coarse.y.wraps) this.testRow(i, coarse, column, row < top ? row + 1 : 0);
    }
  }

  private testRow(i: number, level: Level, column: number, row: number): void {
    const { starts } = this.cells;
    const first = binAt(level, 0, row);
    const last = first + level.x.bins - 1;
    const bin = first + column;
    this.testRun(i, starts[Math.max(bin - 1, first)], starts[Math.min(bin + 1, last) + 1]);
    if (level.x.wraps && bin === first) this.testRun(i, starts[last], starts[last + 1]);
    if (level.x.wraps && bin === last) this.testRun(i, starts[first], starts[first + 1]);
  }

  private testBins(a: number, b: number): void {
    const { starts } = this.cells;
    for (let i = starts[a]; i < starts[a + 1]; i++) this.testRun(i, starts[b], starts[b + 1]);
  }

  private testRun(i: number, start: number, end: number): void {
    const { x, y, radius } = this.discs;
    const { x: alongX, y: alongY } = this.box;
    const xi = x[i];
    const yi = y[i];
    const reach = radius[i] + this.margin;
    for (let j = start; j < end; j++) {
      if (shorter(nearest(alongX, x[j] - xi), nearest(alongY, y[j] - yi), reach + radius[j]))
        this.found.add(i, j);
    }
    this.checks += end - start;
  }
}
