// Sizes and steps that presets share. Their discs have diameter 1 and mass 1 unless they say otherwise.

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

/** The `dt` in which the thermal speed covers `travel` diameters. At 0.05 no disc of millions is too fast. */
export const stepFor = (temperature: number, travel = 0.05): number =>
  rounded(travel / Math.sqrt(temperature || 1));

/** The `dt` at which a pile this many rows deep overlaps by about 1% of a diameter. */
export const stepUnder = (gravity: number, rows: number): number =>
  rounded(Math.sqrt(0.006 / gravity / Math.max(rows, 10)));
