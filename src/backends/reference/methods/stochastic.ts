import type { Axis, Span } from '../../../core/box.js';
import { binAt, cellOf, cellsAround, foldCell, type GridAxis } from '../../../core/grid-plan.js';
import { LIMITS, tooCrowded } from '../../../core/limits.js';
import { MOST_SHARES, samplePair, shareOfCell, type Crowding } from '../../../physics/stochastic/sampling.js';
import type { World } from '../../../physics/world.js';
import type { Cells } from '../cells.js';

const UNUSED: Crowding = { shares: 0, cells: 1 };

/** The cells around one that lie inside the walls. */
const openCells = (grid: GridAxis, axis: Axis, span: Span, cell: number): number[] =>
  cellsAround(cell, cellOf(grid, span.low), cellOf(grid, span.high - 1), axis.periodic && grid.cells > 2);

/** What the 3 x 3 cells around (column, row) hold. */
export function crowdingAround(
  { discs, params, tick }: Pick<World, 'discs' | 'params' | 'tick'>,
  { plan, starts }: Cells,
  column: number,
  row: number,
): Crowding {
  const [level] = plan.levels;
  const columns = openCells(level.x, params.box.x, tick.x, column);
  const rows = openCells(level.y, params.box.y, tick.y, row);
  let shares = 0;
  for (const y of rows) {
    for (const x of columns) {
      const bin = binAt(level, foldCell(level.x, x), foldCell(level.y, y));
      for (let i = starts[bin]; i < starts[bin + 1]; i++) {
        const inCell = cellOf(level.x, discs.x[i]) === x && cellOf(level.y, discs.y[i]) === y;
        if (inCell) shares += shareOfCell(params.sampling, discs.radius[i]);
      }
    }
  }
  return { shares: Math.min(shares, MOST_SHARES), cells: columns.length * rows.length };
}

/**
 * Within each cell, gives every pair its chance, one after another in the order of priorities.
 * The discs must be sorted by bin and priority. Returns the number of checks.
 */
export function sampleCells(world: World, cells: Cells): number {
  const { x, y } = world.discs;
  const { starts, plan } = cells;
  const [level] = plan.levels;
  const folded = level.x.bins < level.x.cells || level.y.bins < level.y.cells;
  let checks = 0;
  for (let bin = 0; bin < plan.binCount; bin++) {
    const end = starts[bin + 1];
    if (end - starts[bin] > LIMITS.cellDiscs) throw tooCrowded();
    let crowding = UNUSED;
    for (let a = starts[bin]; a + 1 < end; a++) {
      const column = cellOf(level.x, x[a]);
      const row = cellOf(level.y, y[a]);
      if (world.params.sampling.kinetic && (folded || a === starts[bin])) {
        crowding = crowdingAround(world, cells, column, row);
      }
      for (let b = a + 1; b < end; b++) {
        // A folded bin holds several cells.
        if (folded && (cellOf(level.x, x[b]) !== column || cellOf(level.y, y[b]) !== row)) continue;
        samplePair(world, crowding, a, b);
        checks++;
      }
    }
  }
  return checks;
}
