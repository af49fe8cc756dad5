import type { Settings } from '../../simulation/results/settings.js';
import { LARGEST_GRAIN } from '../options.js';
import type { Frame, Shades } from './shades.js';
import type { Circle, Rect } from './surface.js';

/** In pixels: a lone disc stays visible however far out. */
const LEAST_RADIUS = 0.8;
/** A disc that turns has a dark dot, if it has this radius in pixels. The dot's place and size are in radii. */
const MARK = { leastRadius: 3, place: 0.55, size: 0.22, brightness: 0.45 };

const darker = (color: number): number =>
  [0, 8, 16].reduce(
    (sum, shift) => sum | ((((color >> shift) & 255) * MARK.brightness) << shift),
    color & 0xff000000,
  );

/** A circle for each disc, and for its images across periodic edges. `rect` is the box in pixels. */
export function eachCircle(
  circle: Circle,
  frame: Frame,
  shades: Shades,
  { box, radii }: Settings,
  [left, top, across, down]: Rect,
  grainOpacity: number,
): void {
  const scale = across / box.width;
  const [wrapsX, wrapsY] = [box.x === 'periodic', box.y === 'periodic'];
  for (let i = 0; i < frame.x.length; i++) {
    const opacity = 255 * (frame.radius[i] > LARGEST_GRAIN * radii.mean ? 1 : grainOpacity);
    if (opacity === 0) continue;
    const x = left + (frame.x[i] - box.origin[0]) * scale;
    const y = top + down - (frame.y[i] - box.origin[1]) * scale;
    const radius = Math.max(LEAST_RADIUS, frame.radius[i] * scale);
    const color = shades.colors[shades.of[i]];
    const shiftX = !wrapsX ? 0 : x < left + radius ? across : x > left + across - radius ? -across : 0;
    const shiftY = !wrapsY ? 0 : y < top + radius ? down : y > top + down - radius ? -down : 0;
    circle(x, y, radius, color, opacity);
    if (shiftX) circle(x + shiftX, y, radius, color, opacity);
    if (shiftY) circle(x, y + shiftY, radius, color, opacity);
    if (shiftX && shiftY) circle(x + shiftX, y + shiftY, radius, color, opacity);
    if (!frame.angle || radius < MARK.leastRadius) continue;
    const [dx, dy] = [Math.cos(frame.angle[i]), -Math.sin(frame.angle[i])].map(
      (part) => part * MARK.place * radius,
    );
    for (const atX of new Set([x, x + shiftX]))
      for (const atY of new Set([y, y + shiftY]))
        circle(atX + dx, atY + dy, MARK.size * radius, darker(color), opacity);
  }
}
