import { SIDES } from '../core/box.js';
import type { Conditions } from '../scene/schema.js';

export const COLORINGS = ['speed', 'type', 'collision', 'order'] as const;
export type ColorBy = (typeof COLORINGS)[number];

/** The renderer's colours, for legends and for drawing to match. */
export const PALETTE = {
  outside: '#0a0d14',
  floor: '#111726',
  /** Walls and obstacles. */
  solid: '#74809e',
  /** Walls with a temperature: the hottest, and any colder one. */
  hot: '#ff8a5b',
  cold: '#56b4e9',
  /** From at rest to `topSpeed`, from no recent collision to one just now, or from bond order 0 to 1. It grows steadily lighter. */
  ramp: ['#31389b', '#2a7ad0', '#38c2c4', '#f0dc6e', '#fffaf0'],
  /** Okabe and Ito's colours, which stay apart for colour-blind eyes. Types past the last start again. */
  types: ['#56b4e9', '#e69f00', '#009e73', '#f0e442', '#cc79a7', '#d55e00', '#0072b2', '#e8e8e8'],
  /** The steps in which a collision fades. */
  fadeSteps: 30,
} as const;

/** Red, green, blue and alpha from 0 to 1. */
export const channelsOf = (color: string): number[] => [
  ...[1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16) / 255),
  1,
];

/** Left, right, bottom, top. An open wall has none. */
export function wallColors({ walls }: Conditions): (string | undefined)[] {
  const temperatures = SIDES.map((side) => walls[side]?.temperature ?? -1);
  const hottest = Math.max(...temperatures);
  const colorOf = (own: number): string =>
    own < 0 ? PALETTE.solid : own < hottest ? PALETTE.cold : PALETTE.hot;
  return SIDES.map((side, k) =>
    walls[side]?.open || walls[side]?.inflow ? undefined : colorOf(temperatures[k]),
  );
}
