// Pixels and colours for drawing by hand: a canvas's own circles are too slow by the hundred thousand.
import { PALETTE } from '../../index.js';
import type { Frame } from '../run/driver.js';
import type { Appearance } from './painter.js';

/** In mean radii. Larger discs stay out of the field. */
export const LARGEST_GRAIN = 3;

/** Pixels to write into, as words of red, green, blue and alpha from the lowest byte up. */
export class Layer {
  private readonly context = new OffscreenCanvas(1, 1).getContext('2d')!;
  private image = new ImageData(1, 1);

  begin(width: number, height: number): Uint32Array {
    if (this.image.width !== width || this.image.height !== height) {
      this.image = new ImageData(width, height);
      Object.assign(this.context.canvas, { width, height });
    }
    return new Uint32Array(this.image.data.buffer).fill(0);
  }

  finish(): OffscreenCanvas {
    this.context.putImageData(this.image, 0, 0);
    return this.context.canvas;
  }
}

const channels = (color: string): number[] => [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
export const word = ([red, green, blue]: number[]): number => red | (green << 8) | (blue << 16);

export const TYPES = Uint32Array.from(PALETTE.types, (color) => word(channels(color)));
const RAMP = Uint32Array.from({ length: 256 }, (_, shade) => {
  const along = (shade / 256) * (PALETTE.ramp.length - 1);
  const [low, high] = [0, 1].map((next) => channels(PALETTE.ramp[Math.floor(along) + next]));
  return word(low.map((channel, k) => channel + (high[k] - channel) * (along % 1)));
});

/** Each disc's place in a table of colours. */
export interface Shades {
  colors: Uint32Array;
  of: Uint8ClampedArray;
}

export function shadesOf(
  { vx, vy, type, stepsSinceCollision }: Frame,
  { colorBy, topSpeed }: Appearance,
): Shades {
  const of = new Uint8ClampedArray(vx.length);
  for (let i = 0; i < of.length; i++) {
    if (colorBy === 'type') of[i] = type[i] % TYPES.length;
    else if (colorBy === 'speed') of[i] = (255 * Math.sqrt(vx[i] * vx[i] + vy[i] * vy[i])) / topSpeed;
    else if (stepsSinceCollision) of[i] = 255 * (1 - stepsSinceCollision[i] / PALETTE.fadeSteps);
  }
  return { colors: colorBy === 'type' ? TYPES : RAMP, of };
}
