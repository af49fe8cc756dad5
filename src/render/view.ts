// From a camera to the `View` that the shaders read.
import { constantFor, type Value } from '../backends/gpu/layout.js';
import { wordOf } from '../backends/gpu/words.js';
import { clamp } from '../core/arithmetic.js';
import { LONGEST_SIDE } from '../core/limits.js';
import { drivenSpeed } from '../scene/activity.js';
import type { Rectangle, Vector } from '../scene/schema.js';
import { sidesOf } from '../scene/tuning.js';
import { userPosition, wholePosition } from '../scene/units.js';
import { settingsOf } from '../simulation/results/settings.js';
import type { Run } from '../simulation/run.js';
import { parseOptions, pointOpacity, pointSide, type DrawOptions } from './options.js';
import { PALETTE, channelsOf, wallColors } from './palette.js';
import { shaders } from './shaders.js';

const GUESSED_PIXELS = 512;

/** Well above the usual speed at the start, or that of a fall through the box. */
export function startingTopSpeed({ start, tuning }: Run): number {
  const { discs, units, census } = start;
  let squares = 0;
  for (let i = 0; i < discs.count; i++) squares += discs.vx[i] ** 2 + discs.vy[i] ** 2;
  const driven = drivenSpeed(tuning.conditions, census.lightest / units.perMass);
  const usual = discs.count > 0 ? Math.sqrt(squares / discs.count) / units.perSpeed : driven;
  const [[gx, gy], [width, height]] = [tuning.conditions.gravity, sidesOf(tuning)];
  return Math.max(2.2 * usual, Math.sqrt(Math.abs(gx) * width + Math.abs(gy) * height));
}

export interface Picture {
  /** The shaders' `View`. */
  view: Record<string, Value>;
  /** Whether every disc is one pixel, and so needs only one vertex. */
  asPixels: boolean;
  needsBondOrder: boolean;
  /** Which of a disc's four images to draw: 1 and 2 are the bits for x and y. */
  images: number[];
}

export function pictureOf(
  run: Run,
  options: DrawOptions,
  usual: { size?: Vector; topSpeed: number },
): Picture {
  const { camera = {}, colorBy, topSpeed, scheme } = parseOptions(options);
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

  const periodic = [setup.box.x.periodic, setup.box.y.periodic];
  const reach = settings.radii.largest * scale;
  const seams = periodic.map(
    (wraps, k) => wraps && reach > 2 && (box[k] > -reach || box[k + 2] < pixels[k] + reach),
  );
  const [outside, floor] = [scheme.outside, scheme.floor].map((color) =>
    channelsOf(color).map((channel) => channel * scheme.opacity),
  );
  const asPixels = pointSide(reach) === 1;
  return {
    asPixels,
    needsBondOrder: colorBy === 'order',
    images: [0, 1, 2, 3].filter((image) => (seams[0] || !(image & 1)) && (seams[1] || !(image & 2))),
    view: {
      pixels,
      centre,
      size: [setup.box.x.size, setup.box.y.size],
      periodic,
      box,
      faces: toPixels(settings.faces),
      scale: scale / units.perLength,
      type_word: wordOf(run.loader.load.discs, 'type'),
      angle_word: run.loader.load.discs.angle ? wordOf(run.loader.load.discs, 'angle') : 0,
      color_by: constantFor(shaders.tint, colorBy),
      top_speed: Math.max(1, (topSpeed || usual.topSpeed) * units.perSpeed),
      fade_steps: PALETTE.fadeSteps,
      as_pixels: asPixels,
      point_opacity: pointOpacity(census.count, settings, scale),
      outside,
      floor,
      solid: channelsOf(PALETTE.solid),
      walls: wallColors(settings).map((color) => (color ? channelsOf(color) : outside)),
      stop_count: scheme.ramp.length,
      type_count: scheme.types.length,
      ramp: scheme.ramp.map(channelsOf),
      types: scheme.types.map(channelsOf),
    },
  };
}
