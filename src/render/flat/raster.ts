// Shapes into pixels, by hand: Node has no canvas, and a browser's is too slow for circles by the hundred thousand.
import { clamp } from '../../core/arithmetic.js';
import { POINT_RADIUS, pointSide } from '../options.js';
import { wordFor } from './shades.js';
import { wordsOf, type Circle, type Line, type Pixels, type Rect, type Surface } from './surface.js';

/** A pixel with a colour laid over it. */
function over(under: number, color: number, alpha: number): number {
  if (under === 0 || alpha === 255) return color | (alpha << 24);
  const kept = (under >>> 24) * (1 - alpha / 255);
  let mixed = Math.round(alpha + kept) << 24;
  for (let shift = 0; shift < 24; shift += 8)
    mixed |=
      ((((color >> shift) & 255) * alpha + ((under >> shift) & 255) * kept) / (alpha + kept) + 0.5) << shift;
  return mixed;
}

export class Raster implements Surface {
  private readonly words: Uint32Array;

  constructor(readonly pixels: Pixels) {
    this.words = wordsOf(pixels);
  }

  rectangle(rect: Rect, color: string, opacity: number): void {
    const word = wordFor(color);
    this.shade(rect, () => word | (Math.round(255 * opacity) << 24));
  }

  lines(lines: Line[], color: string, clip: Rect): void {
    const word = wordFor(color);
    for (const [x0, y0, x1, y1, width] of lines) {
      const [dx, dy, reach] = [x1 - x0, y1 - y0, width / 2 + 0.5];
      const left = Math.max(clip[0], Math.min(x0, x1) - reach);
      const top = Math.max(clip[1], Math.min(y0, y1) - reach);
      const right = Math.min(clip[0] + clip[2], Math.max(x0, x1) + reach);
      const bottom = Math.min(clip[1] + clip[3], Math.max(y0, y1) + reach);
      this.shade([left, top, right - left, bottom - top], (x, y) => {
        const along = clamp(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1), 0, 1);
        const [offX, offY] = [x - x0 - along * dx, y - y0 - along * dy];
        return word | ((255 * clamp(reach - Math.sqrt(offX * offX + offY * offY), 0, 1)) << 24);
      });
    }
  }

  circles(each: (circle: Circle) => void, clip: Rect): void {
    const { words, pixels } = this;
    const [firstX, firstY, endX, endY] = this.bounds(clip);
    function point(x: number, y: number, side: number, color: number, opacity: number): void {
      const left = Math.round(x - side / 2);
      const top = Math.round(y - side / 2);
      for (let row = Math.max(firstY, top); row < Math.min(endY, top + side); row++) {
        for (let column = Math.max(firstX, left); column < Math.min(endX, left + side); column++) {
          const at = row * pixels.width + column;
          words[at] = over(words[at], color, opacity);
        }
      }
    }
    each((x, y, radius, color, opacity) => {
      if (radius < POINT_RADIUS) return point(x, y, pointSide(radius), color, opacity);
      const reach = radius + 0.5;
      const [fromX, toX] = [Math.max(firstX, Math.floor(x - reach)), Math.min(endX, x + reach)];
      if (fromX >= toX) return;
      for (let row = Math.max(firstY, Math.floor(y - reach)); row < endY && row < y + reach; row++) {
        const dy = row + 0.5 - y;
        for (let column = fromX; column < toX; column++) {
          const dx = column + 0.5 - x;
          const alpha = (Math.min(1, reach - Math.sqrt(dx * dx + dy * dy)) * opacity) | 0;
          const at = row * pixels.width + column;
          if (alpha > 0) words[at] = over(words[at], color, alpha);
        }
      }
    });
  }

  /** The first column and row whose middles lie in a rectangle, and the first that lie beyond it. */
  private bounds([left, top, across, down]: Rect): number[] {
    const { width, height } = this.pixels;
    return [left, top, left + across, top + down].map((edge, k) =>
      clamp(Math.round(edge), 0, k % 2 ? height : width),
    );
  }

  /** Lays a colour with its alpha over each pixel of a rectangle. */
  private shade(rect: Rect, colorAt: (x: number, y: number) => number): void {
    const { words, pixels } = this;
    const [firstX, firstY, endX, endY] = this.bounds(rect);
    for (let row = firstY; row < endY; row++) {
      for (let column = firstX; column < endX; column++) {
        const color = colorAt(column + 0.5, row + 0.5);
        const at = row * pixels.width + column;
        if (color >>> 24) words[at] = over(words[at], color & 0xffffff, color >>> 24);
      }
    }
  }
}
