// Sizes that presets share. Their discs have diameter 1 and mass 1 unless they say otherwise.
import { aspectOfCrystal } from '../fill/crystal.js';
import type { Scene } from '../schema.js';

/** Three digits, so that a preset prints as a scene that one could have typed. */
export const rounded = (value: number): number => Number(value.toPrecision(3));

/** The area in which `count` discs have this packing. */
export const areaFor = (count: number, packing: number): number => (count * Math.PI) / 4 / packing;

/**
 * One side of a region for `count` discs, which is `ratio` times its other side.
 * It is a whole number, and where the discs are few it leaves them the room that they lose along the edges.
 */
export function sideFor(count: number, packing: number, ratio = 1): number {
  const side = Math.sqrt(areaFor(count, packing) * ratio);
  const tightest = Math.sqrt(areaFor(count, Math.max(packing, 0.8)) * ratio) + 1;
  return Math.max(Math.round(side), Math.ceil(tightest));
}

/** Hard discs freeze above this packing. */
const FREEZING = 0.7;

/** A periodic box for equal discs: a square of this side, or, where they freeze, one that their crystal fits. */
export function periodicBox(count: number, packing: number, side: number): Scene['box'] {
  const edges = { x: 'periodic', y: 'periodic' } as const;
  const aspect = packing > FREEZING ? aspectOfCrystal(count) : 1;
  const [width, height] = [aspect, 1 / aspect].map((ratio) => Math.sqrt(areaFor(count, packing) * ratio));
  return aspect === 1 || Math.min(width, height) < 2
    ? { width: side, height: side, ...edges }
    : { width, height, ...edges };
}

/** The compressibility of hard discs, after Henderson. */
export const hendersonZ = (packing: number): number =>
  (1 + (packing * packing) / 8) / (1 - packing) / (1 - packing);
