import type { Settings } from '../../index.js';
import type { Frame } from '../run/driver.js';
import { edgesOf, toRect, type Lens } from './camera.js';
import { LARGEST_GRAIN, type Layer, type Shades } from './raster.js';

/** In pixels: a lone disc stays visible however far out. */
const LEAST_RADIUS = 0.8;

/** A pixel with a colour laid over it. */
function over(under: number, color: number, alpha: number): number {
  const kept = (under >>> 24) * (1 - alpha / 255);
  let mixed = Math.round(alpha + kept) << 24;
  for (let shift = 0; shift < 24; shift += 8)
    mixed |=
      ((((color >> shift) & 255) * alpha + ((under >> shift) & 255) * kept) / (alpha + kept) + 0.5) << shift;
  return mixed;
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
