// Obstacles as the lines that draw them.
import type { Obstacle, Rectangle } from '../scene/schema.js';
import type { Settings } from '../simulation/results/settings.js';

/** Of the polygon that stands for a ring. */
const RING_SIDES = 128;

export interface Outline {
  ends: Rectangle;
  radius: number;
}

export function outlinesOf(obstacle: Obstacle): Outline[] {
  const { radius = 0 } = obstacle;
  if (!('circle' in obstacle))
    return linesThrough('segment' in obstacle ? obstacle.segment : obstacle.polyline, radius);
  const [x, y] = obstacle.circle;
  if (!obstacle.inside) return [{ ends: [x, y, x, y], radius }];
  const angles = Array.from({ length: RING_SIDES + 1 }, (_, k) => (2 * Math.PI * k) / RING_SIDES);
  return linesThrough(
    angles.flatMap((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]),
    0,
  );
}

const linesThrough = (points: number[], radius: number): Outline[] =>
  Array.from({ length: points.length / 2 - 1 }, (_, k) => ({
    ends: points.slice(2 * k, 2 * k + 4) as Rectangle,
    radius,
  }));

/** The same with their images across periodic edges. One that has moved round the box is first brought back. */
export function withImages(outlines: Outline[], { origin, width, height, x, y }: Settings['box']): Outline[] {
  return outlines.flatMap(({ ends, radius }) => {
    const [across, up] = [width, height].map((size, axis) => {
      const laps = Math.floor(((ends[axis] + ends[axis + 2]) / 2 - origin[axis]) / size);
      return [x, y][axis] === 'periodic' ? [-1, 0, 1].map((k) => (k - laps) * size) : [0];
    });
    return across.flatMap((dx) =>
      up.map((dy) => ({ ends: ends.map((at, k) => at + (k % 2 ? dy : dx)) as Rectangle, radius })),
    );
  });
}
