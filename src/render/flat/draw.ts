import { grouped, tooLarge } from '../../core/errors.js';
import type { Vector } from '../../scene/schema.js';
import type { Settings } from '../../simulation/results/settings.js';
import type { DrawOptions } from '../options.js';
import { CanvasSurface, type Context } from './canvas.js';
import { paint } from './paint.js';
import { Raster } from './raster.js';
import type { Frame } from './shades.js';
import { clearPixels, type Pixels } from './surface.js';
import { SvgSurface } from './svg.js';

export const PICTURE_LIMITS = {
  /** Along one side. */
  pixels: 8192,
  /** Viewers choke on more elements. */
  svgDiscs: 100_000,
} as const;

const canvases = new WeakMap<Context, CanvasSurface>();

/** Paints all of a 2D canvas. */
export function drawOnCanvas(
  context: Context,
  frame: Frame,
  settings: Settings,
  options: DrawOptions = {},
): void {
  if (!canvases.has(context)) canvases.set(context, new CanvasSurface(context));
  const size: Vector = [context.canvas.width, context.canvas.height];
  const open = (): CanvasSurface => {
    context.clearRect(0, 0, ...size);
    return canvases.get(context)!;
  };
  paint(open, frame, settings, { ...options, camera: { size, ...options.camera } });
}

/** The same picture as pixels, with no canvas. */
export function drawPixels(frame: Frame, settings: Settings, options: DrawOptions = {}): Pixels {
  const open = ([width, height]: Vector): Raster => {
    if (Math.max(width, height) <= PICTURE_LIMITS.pixels) return new Raster(clearPixels(width, height));
    throw tooLarge(`A picture has at most ${grouped(PICTURE_LIMITS.pixels)} pixels along a side.`);
  };
  return paint(open, frame, settings, options).pixels;
}

/** The same picture as the text of an SVG file, with a circle for each disc. */
export function drawSvg(frame: Frame, settings: Settings, options: DrawOptions = {}): string {
  if (frame.x.length > PICTURE_LIMITS.svgDiscs)
    throw tooLarge(`An SVG holds at most ${grouped(PICTURE_LIMITS.svgDiscs)} discs: draw a PNG of more.`);
  return paint((size) => new SvgSurface(size), frame, settings, options).text;
}
