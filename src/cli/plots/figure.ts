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

const CURVE_POINTS = 200;

/** A curve of theory over the range of some numbers. */
export function curve(name: string, over: Numbers, value: (x: number) => number): Series {
  const [first, last] = [Math.min, Math.max].map((pick) =>
    Array.from(over).reduce((a, b) => pick(a, b), over[0]),
  );
  const x = Array.from({ length: CURVE_POINTS + 1 }, (_, k) => first + ((last - first) * k) / CURVE_POINTS);
  return { name, x, y: x.map(value), style: 'theory' };
}

export const isPlot = (path: string): boolean => /\.svg$/i.test(path);

/** The plotting library takes a second to load, so only a plot pays for it. */
export const svgOf = async (figure: Figure): Promise<string> => (await import('./svg.js')).drawFigure(figure);
