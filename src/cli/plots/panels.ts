// What a plot shows, as plain data. svg.ts draws it.

export type Numbers = ArrayLike<number>;

export interface Series {
  /** For the legend. */
  name?: string;
  x: Numbers;
  y: Numbers;
  /** Half the length of each error bar. */
  errors?: Numbers;
  /** Theory is a thin dark line under the rest. */
  style: 'points' | 'line' | 'both' | 'theory';
  /** Series of one group share a colour, and all but the first are dashed. */
  group?: string;
}

export interface Axis {
  label: string;
  log?: boolean;
  /** Whether it reaches to 0. */
  zero?: boolean;
}

export interface Chart {
  /** It may have several lines. */
  title?: string;
  x: Axis;
  y: Axis;
  series: Series[];
}

/** A value for each bin of a grid, row by row from the bottom. NaN is left blank. */
export interface HeatMap {
  label: string;
  /** Left, bottom, right and top. */
  edges: number[];
  columns: number;
  values: Numbers;
}

/** Charts stand one under another in one column of a journal, and maps in pairs across two. */
export type Figure = Chart[] | HeatMap[];
