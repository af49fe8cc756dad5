// What the pictures on the GPU and on the CPU have in common.
import { optional } from 'valibot';
import { clamp } from '../core/arithmetic.js';
import { anyNumber, keys, numbers, oneOf, parse, positive } from '../core/parse.js';
import type { Vector } from '../scene/schema.js';
import type { Settings } from '../simulation/results/settings.js';
import { colorsSchema, schemeOf, type Colors, type Scheme } from './colors.js';
import { COLORINGS, type ColorBy } from './palette.js';

export interface Camera {
  /** The target's width and height in pixels. Without it a view is taken to have the shape of the box. */
  size?: Vector;
  /** The point in the middle of the picture. The default is the middle of the box. */
  center?: Vector;
  /** Pixels to one of the scene's units of length. The default fits the whole box. */
  scale?: number;
}

export interface DrawOptions {
  camera?: Camera;
  /** The default is "speed", or "type" where `colors` has `types`. */
  colorBy?: ColorBy;
  colors?: Colors;
  /** The speed at the bright end of the colours. The default suits the scene at its start. */
  topSpeed?: number;
}

export const drawOptionsSchema = keys({
  camera: optional(
    keys({
      size: optional(numbers<Vector>(positive, '[width, height]')),
      center: optional(numbers<Vector>(anyNumber, '[x, y]')),
      scale: optional(positive),
    }),
  ),
  colorBy: optional(oneOf(COLORINGS)),
  colors: optional(colorsSchema),
  topSpeed: optional(positive),
});

export function parseOptions(given: DrawOptions): DrawOptions & { colorBy: ColorBy; scheme: Scheme } {
  const {
    colors,
    colorBy = colors?.types ? 'type' : 'speed',
    ...rest
  } = parse(drawOptionsSchema, given, 'The options');
  return { ...rest, colorBy, scheme: schemeOf(colors) };
}

/** In pixels. A smooth edge would blur a disc with a smaller radius, so it is a point: a square of whole pixels. */
export const POINT_RADIUS = 1.4;

/** The square has about the disc's area, and at least one pixel. */
export const pointSide = (radius: number): number => Math.max(1, Math.round(Math.sqrt(Math.PI) * radius));

/** Where several points share each pixel they are translucent, so that dense and thin places still differ. */
export function pointOpacity(count: number, { box }: Settings, scale: number): number {
  const pixelsEach = (box.width * box.height * scale * scale) / count;
  return clamp(1.5 * pixelsEach, 1 / 16, 1);
}
