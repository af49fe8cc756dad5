// From discs to their colours.
import type { Particles } from '../../scene/units.js';
import type { Bonds } from '../../scene/forces/bonds.js';
import type { Scheme } from '../colors.js';
import { PALETTE, channelsOf, type ColorBy } from '../palette.js';

/** What `read()` gives, and what a colour needs besides. */
export interface Frame extends Particles {
  /** For the colour "collision". */
  stepsSinceCollision?: Float64Array;
  /** For the colour "order": the `local` of `bondOrder()`. */
  bondOrder?: Float64Array;
  /** What `bonds()` gives, to draw them. */
  bonds?: Pick<Bonds, 'i' | 'j'>;
}

const bytesOf = (color: string): number[] => channelsOf(color).map((channel) => Math.round(255 * channel));
const word = ([red, green, blue]: number[]): number => red | (green << 8) | (blue << 16);
export const wordFor = (color: string): number => word(bytesOf(color));

const tableOf = (ramp: Scheme['ramp']): Uint32Array =>
  Uint32Array.from({ length: 256 }, (_, shade) => {
    const along = (shade / 255) * (ramp.length - 1);
    const [low, high] = [Math.floor(along), Math.ceil(along)].map((stop) => bytesOf(ramp[stop]));
    return word(low.map((channel, k) => channel + (high[k] - channel) * (along % 1)));
  });

/** Each disc's place in a table of colours. */
export interface Shades {
  colors: Uint32Array;
  of: Uint8ClampedArray;
}

export function shadesOf(
  { vx, vy, type, stepsSinceCollision, bondOrder }: Frame,
  colorBy: ColorBy,
  topSpeed: number,
  { types, ramp }: Scheme,
): Shades {
  const of = new Uint8ClampedArray(vx.length);
  for (let i = 0; i < of.length; i++) {
    if (colorBy === 'type') of[i] = type[i] % types.length;
    else if (colorBy === 'speed') of[i] = (255 * Math.sqrt(vx[i] * vx[i] + vy[i] * vy[i])) / topSpeed;
    else if (colorBy === 'order') of[i] = bondOrder ? 255 * bondOrder[i] : 0;
    else if (stepsSinceCollision) of[i] = 255 * (1 - stepsSinceCollision[i] / PALETTE.fadeSteps);
  }
  return { colors: colorBy === 'type' ? Uint32Array.from(types, wordFor) : tableOf(ramp), of };
}
