// The histogram of distances between discs, for the pair correlation; shaders/measure/distances.wgsl is the twin.
import { magnitude } from '../../core/arithmetic.js';
import { nearest, type Box } from '../../core/box.js';
import type { Discs } from '../../core/discs.js';
import { binAlong, binAt, binsAround, checkClumps, planSearch, type Level } from '../../core/grid-plan.js';
import type { Bins } from '../../measure/bins.js';

type Points = Pick<Discs, 'count' | 'x' | 'y'>;

/** A counting sort, after which bin b holds the points from starts[b] up to starts[b + 1]. */
function sortByBin({ count, x, y }: Points, level: Level): Record<'starts' | 'x' | 'y', Int32Array> {
  const bins = x.map((_, i) => binAt(level, binAlong(level.x, x[i]), binAlong(level.y, y[i])));
  const starts = new Int32Array(level.x.bins * level.y.bins + 1);
  for (let i = 0; i < count; i++) starts[bins[i]]++;
  for (let bin = 1; bin < starts.length; bin++) starts[bin] += starts[bin - 1];
  const sorted = { starts, x: new Int32Array(count), y: new Int32Array(count) };
  for (let i = 0; i < count; i++) {
    const place = --starts[bins[i]];
    sorted.x[place] = x[i];
    sorted.y[place] = y[i];
  }
  return sorted;
}

export function countDistances(points: Points, box: Box, { count, width }: Bins): number[] {
  // `magnitude` may round a length down.
  const reach = Math.ceil(1.001 * count * width) + 2;
  const { levels, binCount } = planSearch(box, new Int32Array(points.count).fill(1), reach);
  const [level] = levels;
  const { starts, x, y } = sortByBin(points, level);
  checkClumps(starts, binCount);

  const counts = new Array<number>(count).fill(0);
  // Each pair is counted from its earlier point.
  function countBetween(bin: number, other: number): void {
    for (let i = starts[bin]; i < starts[bin + 1]; i++) {
      for (let j = Math.max(i + 1, starts[other]), end = starts[other + 1]; j < end; j++) {
        const dx = nearest(box.x, x[j] - x[i]);
        const dy = nearest(box.y, y[j] - y[i]);
        if (dx * dx + dy * dy > reach * reach) continue;
        const place = Math.floor(magnitude(dx, dy) / width);
        if (place < count) counts[place]++;
      }
    }
  }
  for (let bin = 0; bin < binCount; bin++) {
    if (starts[bin] === starts[bin + 1]) continue;
    const columns = binsAround(level.x, bin % level.x.bins);
    for (const row of binsAround(level.y, Math.floor(bin / level.x.bins)))
      for (const column of columns) countBetween(bin, binAt(level, column, row));
  }
  return counts;
}
