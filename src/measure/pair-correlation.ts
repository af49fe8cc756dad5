import { badInput, brief } from '../core/errors.js';
import type { Clock } from '../physics/clock.js';
import type { Bins } from './bins.js';
import { middles, type HistogramOptions } from './histogram.js';
import { openSize, type Scales } from './measurement.js';

export interface PairCorrelation {
  r: Float64Array;
  g: Float64Array;
}

/** Most pairs within the range, were the discs spread evenly: about half a minute on a CPU. */
const MOST_DISTANCES = 2 ** 29;

export function distanceBins({ bins = 100, max }: HistogramOptions, scales: Scales, clock: Clock): Bins {
  const { census, units } = scales;
  const [width, height] = openSize(scales, clock);
  const affordable = Math.sqrt((2 * MOST_DISTANCES * width * height) / Math.PI) / census.count;
  const longest = Math.min(width / 2, height / 2, affordable);
  const range = max === undefined ? Math.min(longest, 10 * census.meanRadius) : max * units.perLength;
  if (range > longest + 1) {
    throw badInput(
      `The pair correlation of this scene reaches at most ${brief((0.995 * longest) / units.perLength)}.`,
    );
  }
  if (range < bins)
    throw badInput(`The pair correlation has room for at most ${Math.floor(range)} bins in this range.`);
  return { count: bins, width: Math.floor(range / bins) };
}

export function pairCorrelationOf(
  counts: number[],
  discs: number,
  bins: Bins,
  scales: Scales,
  clock: Clock,
): PairCorrelation {
  const { census, units, setup } = scales;
  // Centres keep a radius from each wall.
  const [width, height] = openSize(scales, clock).map((size, k) =>
    setup.box[k ? 'y' : 'x'].periodic ? size : size - 2 * census.meanRadius,
  );
  const [perWidth, perHeight] = [setup.box.x.periodic ? 0 : 1 / width, setup.box.y.periodic ? 0 : 1 / height];
  const pairs = (discs * (discs - 1)) / 2;
  const g = Float64Array.from(counts, (count, bin) => {
    const r = (bin + 0.5) * bins.width;
    // The share of a ring that lies inside the walls, averaged over its centre.
    const inside = 1 - (2 * r * (perWidth + perHeight) - r * r * perWidth * perHeight) / Math.PI;
    return count && count / ((pairs * 2 * Math.PI * r * bins.width * inside) / (width * height));
  });
  return { r: middles(bins, units.perLength), g };
}
