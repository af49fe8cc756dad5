// From a camera to the `View` that the shaders read.
import { optional } from 'valibot';
import { constantFor, type Value } from '../gpu/layout.js';
import { wordOf } from '../gpu/transfer.js';
import { clamp } from '../model/arithmetic.js';
import { SIDES } from '../model/box.js';
import { LONGEST_SIDE } from '../model/limits.js';
import { anyNumber, keys, numbers, oneOf, parse, positive } from '../scene/parse.js';
import type { Conditions, Rectangle, Vector } from '../scene/schema.js';
import { userPosition, wholePosition } from '../scene/units.js';
import type { Run } from '../simulation/run.js';
import { settingsOf } from '../simulation/settings.js';
import { PALETTE, channelsOf, type ColorBy } from './palette.js';
import { shaders } from './shaders.js';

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
  /** The default is "speed". */
  colorBy?: ColorBy;
  /** The speed at the bright end of the colours. The default suits the scene at its start. */
  topSpeed?: number;
}

const optionsSchema = keys({
  camera: optional(
    keys({
      size: optional(numbers<Vector>(positive, '[width, height]')),
      center: optional(numbers<Vector>(anyNumber, '[x, y]')),
      scale: optional(positive),
    }),
  ),
  colorBy: optional(oneOf(['speed', 'type', 'collision'])),
  topSpeed: optional(positive),
});

const GUESSED_PIXELS = 512;
const DISCS_A_CELL = 4;
const MOST_CELLS = 2 ** 19;
/** In mean radii. */
const LARGEST_GRAIN = 3;

/** The field is fixed to the box, so that it does not shimmer as the camera moves. */
export function fieldCells({ scales: { setup, census } }: Run): Vector {
  const cells = clamp(census.count / DISCS_A_CELL, 1, MOST_CELLS);
  const columns = Math.round(clamp(Math.sqrt((cells * setup.box.x.size) / setup.box.y.size), 1, cells));
  return [columns, Math.ceil(cells / columns)];
}

/** In whole units: well above the usual speed at the start, or that of a fall through the box. */
export function startingTopSpeed({ start: { discs }, scales, timeline }: Run): number {
  const { setup, units } = scales;
  let squares = 0;
  for (let i = 0; i < discs.count; i++) squares += discs.vx[i] ** 2 + discs.vy[i] ** 2;
  const [gx, gy] = timeline.conditions.gravity;
  const fall = (Math.abs(gx) * setup.box.x.size + Math.abs(gy) * setup.box.y.size) / units.perLength;
  return Math.max(1, 2.2 * Math.sqrt(squares / discs.count), Math.sqrt(fall) * units.perSpeed);
}

function wallColors({ walls }: Conditions): string[] {
  const temperatures = SIDES.map((side) => walls[side]?.temperature ?? -1);
  const hottest = Math.max(...temperatures);
  return temperatures.map((own) => (own < 0 ? PALETTE.solid : own < hottest ? PALETTE.cold : PALETTE.hot));
}

export interface Picture {
  /** The shaders' `View`. */
  view: Record<string, Value>;
  hasField: boolean;
  /** Which of a disc's four images to draw: 1 and 2 are the bits for x and y. Empty if only the field shows. */
  images: number[];
}

export function pictureOf(
  run: Run,
  options: DrawOptions,
  usual: { size?: Vector; topSpeed: number },
): Picture {
  const { camera = {}, colorBy = 'speed', topSpeed } = parse(optionsSchema, options, 'The options');
  const { units, setup, census } = run.scales;
  const settings = settingsOf(run);
  const { width, height, origin } = settings.box;
  const guess = GUESSED_PIXELS / Math.max(width, height);
  const pixels = camera.size ?? usual.size ?? [width * guess, height * guess];
  const scale = camera.scale ?? Math.min(pixels[0] / width, pixels[1] / height);
  const middle = camera.center ?? [origin[0] + width / 2, origin[1] + height / 2];
  const centre = ([0, 1] as const).map((axis) =>
    clamp(wholePosition(units, axis, middle[axis]), -2 * LONGEST_SIDE, 3 * LONGEST_SIDE),
  );
  const [x, y] = [userPosition(units, 0, centre[0]), userPosition(units, 1, centre[1])];
  const toPixels = ([left, bottom, right, top]: Rectangle): Rectangle => [
    pixels[0] / 2 + (left - x) * scale,
    pixels[1] / 2 - (top - y) * scale,
    pixels[0] / 2 + (right - x) * scale,
    pixels[1] / 2 - (bottom - y) * scale,
  ];
  const box = toPixels([...origin, origin[0] + width, origin[1] + height]);

  // Discs give way to the field as they shrink below a pixel, unless they are too few to crowd the pixels.
  const { mean, largest } = settings.radii;
  const crowding = census.count / (width * height * scale * scale);
  const blur = clamp((0.7 - mean * scale) / 0.2, 0, 1) * clamp(crowding / 0.1 - 0.5, 0, 1);
  const cells = fieldCells(run);
  const packing = census.area / setup.box.x.size / setup.box.y.size;
  const meanWeight = (shaders.tint.constants.MEAN_WEIGHT * census.count) / cells[0] / cells[1];

  const periodic = [setup.box.x.periodic, setup.box.y.periodic];
  const reach = largest * scale;
  const seams = periodic.map(
    (wraps, k) => wraps && reach > 2 && (box[k] > -reach || box[k + 2] < pixels[k] + reach),
  );
  const onlyField = blur === 1 && largest <= LARGEST_GRAIN * mean;
  return {
    hasField: blur > 0,
    images: onlyField
      ? []
      : [0, 1, 2, 3].filter((image) => (seams[0] || !(image & 1)) && (seams[1] || !(image & 2))),
    view: {
      pixels,
      centre,
      size: [setup.box.x.size, setup.box.y.size],
      periodic,
      box,
      faces: toPixels(settings.faces),
      scale: scale / units.perLength,
      type_word: wordOf(run.start.discs, 'type'),
      color_by: constantFor(shaders.tint, colorBy),
      top_speed: topSpeed ? Math.max(1, topSpeed * units.perSpeed) : usual.topSpeed,
      fade_steps: PALETTE.fadeSteps,
      blur,
      largest_grain: Math.floor(LARGEST_GRAIN * census.meanRadius),
      mean_radius: census.meanRadius,
      cells,
      dense_cell: meanWeight * clamp(0.55 / packing, 0.8, 1.4),
      outside: channelsOf(PALETTE.outside),
      floor: channelsOf(PALETTE.floor),
      solid: channelsOf(PALETTE.solid),
      walls: wallColors(settings).map(channelsOf),
      ramp: PALETTE.ramp.map(channelsOf),
      types: PALETTE.types.map(channelsOf),
    },
  };
}
