// Bins are chosen and counted in whole units, and read in the user's.
import { optional } from 'valibot';
import type { Bins } from '../model/engine.js';
import { LIMITS } from '../model/limits.js';
import { keys, parse, positive, wholeNumber } from '../scene/parse.js';

export interface HistogramOptions {
  bins?: number;
  /** The upper end of the last bin. */
  max?: number;
}

export const binCount = wholeNumber(1, LIMITS.bins);
const histogramSchema = keys({ bins: optional(binCount), max: optional(positive) });
export const parseHistogram = (options: HistogramOptions): HistogramOptions =>
  parse(histogramSchema, options, 'The options');

export const middles = ({ count, width }: Bins, per: number): Float64Array =>
  Float64Array.from({ length: count }, (_, bin) => ((bin + 0.5) * width) / per);
