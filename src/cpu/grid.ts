import type { Box } from '../model/box.js';
import type { Bodies } from '../model/discs.js';
import { binAlong, binAt, type Level } from '../model/grid-plan.js';
import { within } from './brute.js';
import type { Cells } from './cells.js';
import type { PairSink } from './pair-list.js';

/**
 * Tests each disc against those in its own and adjacent cells, for pairs closer than their radii plus
 * `margin`. The discs must be sorted by `cells`. Returns the number of checks.
 */
export function searchCells(bodies: Bodies, box: Box, cells: Cells, margin: number, found: PairSink): number {
  const { starts, plan } = cells;
  let checks = 0;

  function searchSlots(i: number, start: number, end: number): number {
    for (let j = start; j < end; j++) if (within(bodies, box, i, j, margin)) found.add(i, j);
    return end - start;
  }

  // Three cells side by side are one run of slots, unless the row wraps between them.
  function searchRow(i: number, level: Level, column: number, row: number): number {
    const [first, last] = [binAt(level, 0, row), binAt(level, level.x.bins - 1, row)];
    const bin = first + column;
    let tested = searchSlots(i, starts[Math.max(bin - 1, first)], starts[Math.min(bin + 1, last) + 1]);
    if (level.x.wraps && bin === first) tested += searchSlots(i, starts[last], starts[last + 1]);
    if (level.x.wraps && bin === last) tested += searchSlots(i, starts[first], starts[first + 1]);
    return tested;
  }

  // Half of the neighbourhood meets each pair once: the rest of this cell, the next, and the row above.
  function searchOwnLevel(i: number, level: Level, column: number, row: number): number {
    const first = binAt(level, 0, row);
    const isLast = column === level.x.bins - 1;
    let tested = searchSlots(i, i + 1, starts[first + column + (isLast ? 1 : 2)]);
    if (isLast && level.x.wraps) tested += searchSlots(i, starts[first], starts[first + 1]);
    if (row + 1 < level.y.bins) tested += searchRow(i, level, column, row + 1);
    else if (level.y.wraps) tested += searchRow(i, level, column, 0);
    return tested;
  }

  // Larger discs never look for smaller ones, so the smaller look all around.
  function searchCoarserLevel(i: number, level: Level): number {
    const column = binAlong(level.x, bodies.x[i]);
    const row = binAlong(level.y, bodies.y[i]);
    const top = level.y.bins - 1;
    let tested = searchRow(i, level, column, row);
    if (row > 0 || level.y.wraps) tested += searchRow(i, level, column, row > 0 ? row - 1 : top);
    if (row < top || level.y.wraps) tested += searchRow(i, level, column, row < top ? row + 1 : 0);
    return tested;
  }

  for (let depth = 0; depth < plan.levels.length; depth++) {
    const level = plan.levels[depth];
    const end = starts[level.firstBin + level.x.bins * level.y.bins];
    for (let i = starts[level.firstBin]; i < end; i++) {
      checks += searchOwnLevel(i, level, binAlong(level.x, bodies.x[i]), binAlong(level.y, bodies.y[i]));
      for (let coarser = 0; coarser < depth; coarser++) checks += searchCoarserLevel(i, plan.levels[coarser]);
    }
  }
  return checks;
}
