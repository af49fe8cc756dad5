// Discs straight into pixels: a canvas's own circles are too slow by the hundred thousand.
import { PALETTE, type Settings } from '../../index.js';
import type { Frame } from '../run/driver.js';
import { edgesOf, toRect, type Lens } from './camera.js';
import type { Look } from './painter.js';

/** In mean radii. Larger discs stay out of the field. */
export const LARGEST_GRAIN = 3;
const DISCS_A_CELL = 12;
const LEAST_RADIUS = 0.8;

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
const word = ([red, green, blue]: number[]): number => red | (green << 8) | (blue << 16);

/** A pixel with a colour laid over it. */
function over(under: number, color: number, alpha: number): number {
  const kept = (under >>> 24) * (1 - alpha / 255);
  let mixed = Math.round(alpha + kept) << 24;
  for (let shift = 0; shift < 24; shift += 8)
    mixed |=
      ((((color >> shift) & 255) * alpha + ((under >> shift) & 255) * kept) / (alpha + kept) + 0.5) << shift;
  return mixed;
}

const TYPES = Uint32Array.from(PALETTE.types, (color) => word(channels(color)));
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

export function shadesOf({ vx, vy, type, stepsSinceCollision }: Frame, { colorBy, topSpeed }: Look): Shades {
  const of = new Uint8ClampedArray(vx.length);
  for (let i = 0; i < of.length; i++) {
    if (colorBy === 'type') of[i] = type[i] % TYPES.length;
    else if (colorBy === 'speed') of[i] = (255 * Math.sqrt(vx[i] * vx[i] + vy[i] * vy[i])) / topSpeed;
    else if (stepsSinceCollision) of[i] = 255 * (1 - stepsSinceCollision[i] / PALETTE.fadeSteps);
  }
  return { colors: colorBy === 'type' ? TYPES : RAMP, of };
}

export function paintDiscs(
  layer: Layer,
  frame: Frame,
  shades: Shades,
  { box, radii }: Settings,
  lens: Lens,
  grainOpacity: number,
): void {
  const [width, height] = lens.size;
  const pixels = layer.begin(width, height);
  const [left, top, across, down] = toRect(lens, edgesOf(box));
  const [wrapsX, wrapsY] = [box.x === 'periodic', box.y === 'periodic'];
  const span = (wraps: boolean, start: number, length: number, size: number): number[] =>
    wraps ? [Math.max(0, Math.round(start)), Math.min(size, Math.round(start + length))] : [0, size];
  const [[firstX, endX], [firstY, endY]] = [
    span(wrapsX, left, across, width),
    span(wrapsY, top, down, height),
  ];

  function circle(x: number, y: number, radius: number, color: number, opacity: number): void {
    const reach = radius + 0.5;
    const [fromX, toX] = [Math.max(firstX, Math.floor(x - reach)), Math.min(endX, x + reach)];
    if (fromX >= toX) return;
    for (let row = Math.max(firstY, Math.floor(y - reach)); row < endY && row < y + reach; row++) {
      const dy = row + 0.5 - y;
      for (let column = fromX; column < toX; column++) {
        const dx = column + 0.5 - x;
        const alpha = (Math.min(1, reach - Math.sqrt(dx * dx + dy * dy)) * opacity) | 0;
        const at = row * width + column;
        if (alpha > 0) pixels[at] = pixels[at] ? over(pixels[at], color, alpha) : color | (alpha << 24);
      }
    }
  }

  for (let i = 0; i < frame.x.length; i++) {
    const opacity = 255 * (frame.radius[i] > LARGEST_GRAIN * radii.mean ? 1 : grainOpacity);
    if (opacity === 0) continue;
    const x = left + (frame.x[i] - box.origin[0]) * lens.scale;
    const y = top + down - (frame.y[i] - box.origin[1]) * lens.scale;
    const radius = Math.max(LEAST_RADIUS, frame.radius[i] * lens.scale);
    const color = shades.colors[shades.of[i]];
    const shiftX = !wrapsX ? 0 : x < left + radius ? across : x > left + across - radius ? -across : 0;
    const shiftY = !wrapsY ? 0 : y < top + radius ? down : y > top + down - radius ? -down : 0;
    circle(x, y, radius, color, opacity);
    if (shiftX) circle(x + shiftX, y, radius, color, opacity);
    if (shiftY) circle(x, y + shiftY, radius, color, opacity);
    if (shiftX && shiftY) circle(x + shiftX, y + shiftY, radius, color, opacity);
  }
}

/** One pixel for each cell of the box: colour from the mean over nearby discs, opacity from their density. */
export function paintField(
  layer: Layer,
  frame: Frame,
  { colors, of }: Shades,
  { box, radii }: Settings,
): void {
  const cells = Math.max(1, frame.x.length / DISCS_A_CELL);
  const columns = Math.ceil(Math.min(cells, 4096, Math.sqrt((cells * box.width) / box.height)));
  const rows = Math.min(4096, Math.ceil(cells / columns));
  // For each cell: red, green and blue, or else the shade, times area; then the area.
  const sums = new Float32Array(4 * columns * rows);
  let area = 0;
  for (let i = 0; i < frame.x.length; i++) {
    const size = frame.radius[i] / radii.mean;
    if (size > LARGEST_GRAIN) continue;
    const column = Math.min(columns - 1, ((frame.x[i] - box.origin[0]) / box.width) * columns) | 0;
    const row = Math.min(rows - 1, (1 - (frame.y[i] - box.origin[1]) / box.height) * rows) | 0;
    const at = 4 * (row * columns + column);
    const paint = colors === TYPES ? colors[of[i]] : of[i];
    for (let k = 0; k < 3; k++) sums[at + k] += ((paint >> (8 * k)) & 255) * size * size;
    sums[at + 3] += size * size;
    area += size * size;
  }
  const packing = (Math.PI * radii.mean ** 2 * area) / (box.width * box.height);
  const dense = (area / columns / rows) * Math.min(1.4, Math.max(0.8, 0.55 / packing));
  const pixels = layer.begin(columns, rows);
  const mean = [0, 0, 0, 0];
  for (let cell = 0; cell < pixels.length; cell++) {
    const column = cell % columns;
    const [west, east] = [column > 0 ? cell - 1 : cell, column < columns - 1 ? cell + 1 : cell];
    const [north, south] = [
      cell >= columns ? cell - columns : cell,
      cell + columns < pixels.length ? cell + columns : cell,
    ];
    for (let k = 0; k < 4; k++)
      mean[k] =
        (2 * sums[4 * cell + k] +
          sums[4 * west + k] +
          sums[4 * east + k] +
          sums[4 * north + k] +
          sums[4 * south + k]) /
        6;
    if (mean[3] === 0) continue;
    for (let k = 0; k < 3; k++) mean[k] = Math.min(255, mean[k] / mean[3]);
    pixels[cell] =
      (colors === TYPES ? word(mean) : colors[mean[0] | 0]) | ((255 * Math.tanh(mean[3] / dense)) << 24);
  }
}
