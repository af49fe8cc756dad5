// The renderer's picture, as shapes on any surface.
import type { Vector } from '../../scene/schema.js';
import type { Settings } from '../../simulation/results/settings.js';
import type { Scheme } from '../colors.js';
import { parseOptions, pointOpacity, type Camera, type DrawOptions } from '../options.js';
import { outlinesOf, withImages, type Outline } from '../outlines.js';
import { PALETTE, wallColors } from '../palette.js';
import { bondOutlines } from './bonds.js';
import { eachCircle } from './discs.js';
import { shadesOf, type Frame } from './shades.js';
import type { Line, Rect, Surface } from './surface.js';

/** A camera with its defaults filled in. */
export type Lens = Required<Camera>;

const WALL_PIXELS = 3;
/** Around the whole box, with room for its walls. */
const MARGIN_PIXELS = 6;
const USUAL_PIXELS = 1000;
const LEAST_LINE_PIXELS = 1.5;

const toPixels = ({ size, center, scale }: Lens, x: number, y: number): Vector => [
  size[0] / 2 + (x - center[0]) * scale,
  size[1] / 2 - (y - center[1]) * scale,
];

function toRect(lens: Lens, [left, bottom, right, top]: number[]): Rect {
  return [...toPixels(lens, left, top), (right - left) * lens.scale, (top - bottom) * lens.scale];
}

const edgesOf = ({ origin: [x, y], width, height }: Settings['box']): number[] => [
  x,
  y,
  x + width,
  y + height,
];

/** The size of a picture with the shape of the box. Its sides are even, as video codecs want them. */
export function sizeFor(
  { width, height }: { width: number; height: number },
  longest = USUAL_PIXELS,
): Vector {
  const scale = (longest - 2 * MARGIN_PIXELS) / Math.max(width, height);
  const side = (length: number): number =>
    Math.min(longest, 2 * Math.ceil((length * scale) / 2 + MARGIN_PIXELS));
  return [side(width), side(height)];
}

export function lensOf({ size, center, scale }: Camera, { box }: Settings): Lens {
  const [across, down] = size?.map(Math.ceil) ?? sizeFor(box);
  const inside = (pixels: number): number => Math.max(pixels / 2, pixels - 2 * MARGIN_PIXELS);
  return {
    size: [across, down],
    center: center ?? [box.origin[0] + box.width / 2, box.origin[1] + box.height / 2],
    scale: scale ?? Math.min(inside(across) / box.width, inside(down) / box.height),
  };
}

/** Few discs are faster than this. Under gravity it has a floor, or a pile that barely moves would be drawn bright. */
function usualTopSpeed({ vx, vy, mass }: Frame, { gravity, box }: Settings): number {
  let [squares, total] = [0, 0];
  for (let i = 0; i < vx.length; i++) {
    squares += mass[i] * (vx[i] * vx[i] + vy[i] * vy[i]);
    total += mass[i];
  }
  const fall = Math.sqrt(Math.abs(gravity[0]) * box.width + Math.abs(gravity[1]) * box.height);
  return Math.max(2.2 * Math.sqrt(squares / total), 0.4 * fall) || 1;
}

function paintBox(
  surface: Surface,
  lens: Lens,
  settings: Settings,
  { outside, floor, opacity }: Scheme,
): void {
  const { box, faces } = settings;
  const [rimX, rimY] = [box.x, box.y].map((boundary) => (boundary === 'wall' ? WALL_PIXELS / lens.scale : 0));
  const [left, bottom, right, top] = faces;
  const [x0, y0, x1, y1] = edgesOf(box);
  // Four strips between the faces and a rectangle around them. Nothing lies under the floor, which may be transparent.
  const paintFrame = ([west, south, east, north]: number[], strength: number): void => {
    const strips = [
      [west, south, left, north],
      [right, south, east, north],
      [left, south, right, bottom],
      [left, top, right, north],
    ];
    wallColors(settings).forEach(
      (color, side) => color && surface.rectangle(toRect(lens, strips[side]), color, strength),
    );
  };
  surface.rectangle([0, 0, ...lens.size], outside, opacity);
  paintFrame([x0 - rimX, y0 - rimY, x1 + rimX, y1 + rimY], 0.25); // a piston's body
  paintFrame([left - rimX, bottom - rimY, right + rimX, top + rimY], 1);
  if (floor !== outside) surface.rectangle(toRect(lens, faces), floor, opacity);
}

const linesOf = (lens: Lens, outlines: Outline[]): Line[] =>
  outlines.map(({ ends: [x0, y0, x1, y1], radius }) => [
    ...toPixels(lens, x0, y0),
    ...toPixels(lens, x1, y1),
    Math.max(LEAST_LINE_PIXELS, 2 * radius * lens.scale),
  ]);

/** `open` gives the surface, once the picture's size is known. */
export function paint<S extends Surface>(
  open: (size: Vector) => S,
  frame: Frame,
  settings: Settings,
  options: DrawOptions,
): S {
  const { camera = {}, colorBy, scheme, topSpeed = usualTopSpeed(frame, settings) } = parseOptions(options);
  const { box } = settings;
  const lens = lensOf(camera, settings);
  const surface = open(lens.size);
  const rect = toRect(lens, edgesOf(box));
  const shades = shadesOf(frame, colorBy, topSpeed, scheme);
  const opacity = pointOpacity(frame.x.length, settings, lens.scale);

  paintBox(surface, lens, settings, scheme);
  // A disc is cut off at a periodic edge, and shows where it reaches into a wall.
  const [left, width] = box.x === 'periodic' ? [rect[0], rect[2]] : [0, lens.size[0]];
  const [top, height] = box.y === 'periodic' ? [rect[1], rect[3]] : [0, lens.size[1]];
  surface.circles(
    (circle) => eachCircle(circle, frame, shades, settings, rect, opacity),
    [left, top, width, height],
  );
  const obstacles = withImages(settings.placedObstacles.flatMap(outlinesOf), box);
  surface.lines(
    linesOf(lens, [...bondOutlines(frame, settings, lens.scale), ...obstacles]),
    PALETTE.solid,
    rect,
  );
  return surface;
}
