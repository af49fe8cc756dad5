// The bins that a back end counts or sums into, in whole-number units.

export interface Bins {
  count: number;
  width: number;
}

/** With a component, they count that in place of the speed, and half of them lie below 0. Their width is then even. */
export interface SpeedBins extends Bins {
  component?: 'x' | 'y';
}

export const FIELD_SUMS = ['count', 'mass', 'energy', 'momentumX', 'momentumY'] as const;
/** One sum for each bin, row by row. */
export type FieldSums = Record<(typeof FIELD_SUMS)[number], bigint[]>;
