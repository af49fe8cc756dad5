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

/** In mean radii. Larger discs are always drawn as circles, and never blurred into the field. */
export const LARGEST_GRAIN = 3;

/**
 * From 0 to 1: how far the circles are replaced by the field, a smooth picture of their density and mean colour.
 * That happens as they shrink below a pixel, unless they are so few that each has pixels to itself.
 */
export function blurOf(count: number, { box, radii }: Settings, scale: number): number {
  const crowding = count / (box.width * box.height * scale * scale);
  return clamp((0.7 - radii.mean * scale) / 0.2, 0, 1) * clamp(crowding / 0.1 - 0.5, 0, 1);
}
