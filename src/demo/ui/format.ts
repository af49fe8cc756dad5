import type { Method } from '../../index.js';

export const METHOD_NAMES: Record<Method, string> = {
  brute: 'Brute force',
  grid: 'Grid',
  neighbors: 'Neighbour list',
  stochastic: 'Stochastic',
};

export const grouped = (count: number): string => Math.round(count).toLocaleString('en-US');

export const counted = (count: number, noun: string): string =>
  `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;

export const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 })
  .format;

export const rounded = (value: number, digits = 3): number => Number(value.toPrecision(digits));

/** A quantity of any magnitude, in about three digits. */
export function brief(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e12 || (size > 0 && size < 1e-3)) return rounded(value, 2).toExponential();
  return size >= 1e6 ? compact(value) : size >= 1000 ? grouped(value) : String(rounded(value));
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
