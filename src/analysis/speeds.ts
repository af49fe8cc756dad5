import type { Bins } from '../model/engine.js';
import { middles, type HistogramOptions } from './histogram.js';
import type { Scales } from './measurement.js';

/** A probability density at the middle of each bin. */
export interface Speeds {
  speed: Float64Array;
  density: Float64Array;
}

/** `fastest` is asked for only where the options give no `max`. */
export async function speedBins(
  { bins = 50, max }: HistogramOptions,
  { units }: Scales,
  fastest: () => Promise<number>,
): Promise<Bins> {
  const width =
    max === undefined ? Math.floor((await fastest()) / bins) + 1 : Math.round((max * units.perSpeed) / bins);
  return { count: bins, width: Math.min(2 ** 30, Math.max(1, width)) };
}

export function speedsOf(counts: number[], bins: Bins, { units, census }: Scales): Speeds {
  const width = bins.width / units.perSpeed;
  return {
    speed: middles(bins, units.perSpeed),
    density: Float64Array.from(counts, (n) => n && n / census.count / width),
  };
}
