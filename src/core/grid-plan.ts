// The one plan of cells for all back ends; shaders/sort/grid_plan.wgsl reads it.
import { clamp } from './arithmetic.js';
import type { Axis, Box } from './box.js';
import { LIMITS, tooClumped } from './limits.js';

/** Cells kept in memory for each disc, at most. */
const CELLS_PER_DISC = 2;
/** Small scenes may keep this many whatever their count. */
const FREE_CELLS = 1024;
/** Discs this many times smaller than a level's largest get a finer level, if there are enough of them. */
const LEVEL_RATIO = 2.5;
const LEVEL_DISCS = 32;
export const MOST_LEVELS = 8;

/**
 * Where a box has far more cells than discs, the axis is folded: cell c is kept in bin c % bins.
 * Memory then follows the count, and a clump in an empty box still spreads over many bins.
 */
export interface GridAxis {
  /** Of each cell; the last also takes what is left over. */
  width: number;
  cells: number;
  bins: number;
  /** Whether the last bin borders the first. Never with under three, which are all adjacent already. */
  wraps: boolean;
}

export interface Level {
  largestRadius: number;
  x: GridAxis;
  y: GridAxis;
  /** The number of its first bin. Bins run row by row. */
  firstBin: number;
}

export interface GridPlan {
  /** Largest discs first. */
  levels: Level[];
  binCount: number;
}

export const cellOf = ({ width, cells }: GridAxis, position: number): number =>
  Math.min((position / width) | 0, cells - 1);

export const foldCell = ({ bins }: GridAxis, cell: number): number => (cell < bins ? cell : cell % bins);

export const binAlong = (axis: GridAxis, position: number): number => foldCell(axis, cellOf(axis, position));

export const binAt = (level: Level, column: number, row: number): number =>
  level.firstBin + row * level.x.bins + column;

export const isFolded = ({ levels }: GridPlan): boolean =>
  levels.some(({ x, y }) => x.bins < x.cells || y.bins < y.cells);

export function levelOf({ levels }: GridPlan, radius: number): number {
  let level = 0;
  while (level + 1 < levels.length && radius <= levels[level + 1].largestRadius) level++;
  return level;
}

/** The distinct cells at most one from `cell`, among those from `first` to `last`. */
export function cellsAround(cell: number, first: number, last: number, wraps: boolean): number[] {
  const cells = [cell];
  if (cell > first || wraps) cells.push(cell > first ? cell - 1 : last);
  if (cell < last || wraps) cells.push(cell < last ? cell + 1 : first);
  return cells;
}

export const binsAround = ({ bins, wraps }: GridAxis, bin: number): number[] =>
  cellsAround(bin, 0, bins - 1, wraps);

/** From where each bin starts: refuses a pair correlation of a clump, and tells the most discs in one bin. */
export function checkClumps(starts: Int32Array, binCount: number): { fullest: number } {
  let [pairs, fullest] = [0, 0];
  for (let bin = 0; bin < binCount; bin++) {
    const discs = starts[bin + 1] - starts[bin];
    pairs += (discs * (discs - 1)) / 2;
    fullest = Math.max(fullest, discs);
  }
  if (pairs > LIMITS.clumpPairs) throw tooClumped();
  return { fullest };
}

const cellsAlong = ({ size }: Axis, cellSize: number): number => Math.max(1, Math.floor(size / cellSize));

/** The shape of a folded table: the share of its bins that it uses, and how many times as often the short axis is folded. */
export interface Fold {
  share: number;
  skew: number;
}

/** The first is as even as the box allows. The next two have other periods, and the last two suit a row along an axis. */
const FOLDS: Fold[] = [
  { share: 1, skew: 1 },
  { share: 0.83, skew: 1.37 },
  { share: 0.71, skew: 0.61 },
  { share: 0.9, skew: 4096 },
  { share: 0.9, skew: 1 / 4096 },
];
/** The mean number of discs in a disc's bin, up to which a fold is good enough. */
const UNCROWDED = 16;

/** How many times to fold each axis for at most `bins` bins. */
function foldsFor(columns: number, rows: number, bins: number, { share, skew }: Fold): [number, number] {
  const [short, most] = [Math.min(columns, rows), share * bins];
  const even = Math.round(skew * Math.sqrt((columns * rows) / most));
  const shortFolds = clamp(even, Math.ceil(short / (most / 8)), Math.ceil(short / 8));
  const shortBins = Math.ceil(Math.min(columns, rows) / shortFolds);
  const longFolds = Math.ceil(Math.max(columns, rows) / Math.max(1, Math.floor(most / shortBins)));
  return columns < rows ? [shortFolds, longFolds] : [longFolds, shortFolds];
}

// Whole folds only, so that cells which meet across a periodic edge lie in adjacent bins.
function searchAxis(axis: Axis, mostCells: number, folds: number): GridAxis {
  const bins = Math.max(1, Math.floor(mostCells / folds));
  const cells = bins * folds;
  return {
    width: Math.floor(axis.size / cells),
    cells,
    bins,
    wraps: (axis.periodic || folds > 1) && bins > 2,
  };
}

function groupBySize(radii: Int32Array): { largestRadius: number; count: number }[] {
  const groups = [];
  for (let bound = Infinity; groups.length < MOST_LEVELS;) {
    let [largestRadius, count] = [0, 0];
    for (let i = 0; i < radii.length; i++) {
      if (radii[i] > bound) continue;
      largestRadius = Math.max(largestRadius, radii[i]);
      count++;
    }
    if (groups.length > 0 && count < LEVEL_DISCS) break;
    groups.push({ largestRadius, count });
    bound = largestRadius / LEVEL_RATIO;
  }
  return groups;
}

/** Cells for finding every pair closer than its radii plus `margin`. Only `checks` depends on their size. */
export function planSearch(box: Box, radii: Int32Array, margin: number, fold = FOLDS[0]): GridPlan {
  const groups = groupBySize(radii);
  let binCount = 0;
  const levels = groups.map(({ largestRadius, count }, index): Level => {
    const finer = groups[index + 1]?.count ?? 0;
    const most = Math.max(FREE_CELLS, CELLS_PER_DISC * (count - finer) + (finer >> 2));
    // About one disc to a cell balances the cost of cells against that of checks.
    const reach = Math.max(1, 2 * largestRadius + margin); // a box may be empty
    const roomy = Math.sqrt((box.x.size * box.y.size) / (count - finer));
    const cellSize = Math.max(reach, Math.min(roomy, 1.5 * reach));
    const [columns, rows] = [cellsAlong(box.x, cellSize), cellsAlong(box.y, cellSize)];
    const [foldsX, foldsY] = foldsFor(columns, rows, most, fold);
    const [x, y] = [searchAxis(box.x, columns, foldsX), searchAxis(box.y, rows, foldsY)];
    const firstBin = binCount;
    binCount += x.bins * y.bins;
    return { largestRadius, x, y, firstBin };
  });
  return { levels, binCount };
}

/** The cells of the stochastic method. They are part of its physics, so folding leaves them as they are. */
export function planSampling(box: Box, count: number, cellSize: number, fold = FOLDS[0]): GridPlan {
  const [widthX, widthY] = [box.x, box.y].map((axis) => Math.floor(axis.size / cellsAlong(axis, cellSize)));
  const [columns, rows] = [cellsAlong(box.x, widthX), cellsAlong(box.y, widthY)];
  const [foldsX, foldsY] = foldsFor(columns, rows, Math.max(FREE_CELLS, CELLS_PER_DISC * count), fold);
  const x = { width: widthX, cells: columns, bins: Math.ceil(columns / foldsX), wraps: false };
  const y = { width: widthY, cells: rows, bins: Math.ceil(rows / foldsY), wraps: false };
  return { levels: [{ largestRadius: 0, x, y, firstBin: 0 }], binCount: x.bins * y.bins };
}

export type Placed = Record<'x' | 'y' | 'radius', Int32Array>;

function crowding(plan: GridPlan, { x, y, radius }: Placed): number {
  const counts = new Uint32Array(plan.binCount);
  let squares = 0;
  for (let i = 0; i < x.length; i++) {
    const level = plan.levels[levelOf(plan, radius[i])];
    squares += 2 * counts[binAt(level, binAlong(level.x, x[i]), binAlong(level.y, y[i]))]++ + 1;
  }
  return squares / Math.max(1, x.length);
}

/** A row of discs, or a lattice with just the fold's spacing, would land in few bins. Such discs get another fold. */
export function leastCrowded(planWith: (fold: Fold) => GridPlan, discs: Placed): GridPlan {
  let best = planWith(FOLDS[0]);
  let least = isFolded(best) ? crowding(best, discs) : 0;
  for (let k = 1; k < FOLDS.length && least > UNCROWDED; k++) {
    const plan = planWith(FOLDS[k]);
    const crowded = crowding(plan, discs);
    if (crowded < least) [best, least] = [plan, crowded];
  }
  return best;
}
