// Bins are chosen and counted in whole units, and read in the user's.
import { optional } from 'valibot';
import { LIMITS } from '../core/limits.js';
import { keys, parse, positive, wholeNumber } from '../core/parse.js';
import type { Bins } from './bins.js';

export interface TypeOption {
  /** Measures the discs of this type, as if the others were not there. */
  type?: number;
}

export interface HistogramOptions extends TypeOption {
  bins?: number;
  /** The upper end of the last bin. */
  max?: number;
}

export const binCount = wholeNumber(1, LIMITS.bins);
export const typeKey = { type: optional(wholeNumber(0, 2 ** 32 - 1)) };
export const histogramKeys = { bins: optional(binCount), max: optional(positive), ...typeKey };
const histogramSchema = keys(histogramKeys);
export const parseHistogram = (options: HistogramOptions): HistogramOptions =>
  parse(histogramSchema, options, 'The options');

export const middles = ({ count, width }: Bins, per: number, first = 0): Float64Array =>
  Float64Array.from({ length: count }, (_, bin) => ((first + bin + 0.5) * width) / per);
