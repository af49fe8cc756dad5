// How the command, the benchmark and the validation make a plot.
import type { Figure, Numbers, Series } from './panels.js';

export type * from './panels.js';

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
