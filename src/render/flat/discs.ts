import type { Settings } from '../../simulation/results/settings.js';
import { POINT_RADIUS } from '../options.js';
import type { Frame, Shades } from './shades.js';
import type { Circle, Rect } from './surface.js';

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
  { box }: Settings,
  [left, top, across, down]: Rect,
  pointOpacity: number,
): void {
  const scale = across / box.width;
  const [wrapsX, wrapsY] = [box.x === 'periodic', box.y === 'periodic'];
  for (let i = 0; i < frame.x.length; i++) {
    const x = left + (frame.x[i] - box.origin[0]) * scale;
    const y = top + down - (frame.y[i] - box.origin[1]) * scale;
    const radius = frame.radius[i] * scale;
    const opacity = radius < POINT_RADIUS ? Math.round(255 * pointOpacity) : 255;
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
