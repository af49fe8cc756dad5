import { optional } from 'valibot';
import { keys, oneOf, parse } from '../core/parse.js';
import type { SpeedBins } from './bins.js';
import { histogramKeys, middles, type HistogramOptions } from './histogram.js';
import type { Scales } from './measurement.js';

export interface SpeedOptions extends HistogramOptions {
  /** Counts this signed component of the velocity in place of the speed, from `-max` to `max`. */
  component?: 'x' | 'y';
}

/** A probability density at the middle of each bin. */
export interface Speeds {
  speed: Float64Array;
  density: Float64Array;
}

const speedSchema = keys({ ...histogramKeys, component: optional(oneOf(['x', 'y'])) });
export const parseSpeeds = (options: SpeedOptions): SpeedOptions =>
  parse(speedSchema, options, 'The options');

/** `fastest` is asked for only where the options give no `max`. */
export async function speedBins(
  { bins = 50, max, component }: SpeedOptions,
  { units }: Scales,
  fastest: () => Promise<number>,
): Promise<SpeedBins> {
  const width =
    max === undefined ? Math.floor((await fastest()) / bins) + 1 : Math.round((max * units.perSpeed) / bins);
  // Both halves of a signed range together still fit 32 bits.
  const [widest, halves] = component ? [Math.floor(2 ** 30 / bins), 2] : [2 ** 30, 1];
  return { count: bins, width: halves * Math.min(widest, Math.max(1, width)), component };
}

export function speedsOf(counts: number[], discs: number, bins: SpeedBins, { units }: Scales): Speeds {
  const width = bins.width / units.perSpeed;
  return {
    speed: middles(bins, units.perSpeed, bins.component ? -bins.count / 2 : 0),
    density: Float64Array.from(counts, (n) => n && n / discs / width),
  };
}
