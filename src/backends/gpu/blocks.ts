// Plans of cells that the GPU derives from a run's own.
import type { GridAxis, GridPlan } from '../../core/grid-plan.js';

/** The cells along each side of a block. A workgroup's discs then lie in a compact patch, which outlasts their drift. */
const BLOCK = 4;

function coarser({ width, cells, bins, wraps }: GridAxis): GridAxis {
  return {
    width: width * Math.min(BLOCK, cells),
    cells: Math.ceil(cells / BLOCK),
    bins: Math.ceil(bins / BLOCK),
    wraps,
  };
}

export function blocksOf(plan: GridPlan): GridPlan {
  let binCount = 0;
  const levels = plan.levels.map((level) => {
    const [x, y, firstBin] = [coarser(level.x), coarser(level.y), binCount];
    binCount += x.bins * y.bins;
    return { ...level, x, y, firstBin };
  });
  return { levels, binCount };
}

/** The same cells after so many empty bins. */
export const after = (emptyBins: number, { levels, binCount }: GridPlan): GridPlan => ({
  levels: levels.map((level) => ({ ...level, firstBin: emptyBins + level.firstBin })),
  binCount: emptyBins + binCount,
});
