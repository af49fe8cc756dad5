// What stands in the box and can be built, moved and erased: obstacles, emitters and sinks.
import {
  PALETTE,
  type Change,
  type Emitter,
  type Obstacle,
  type Rectangle,
  type Settings,
  type Vector,
} from '../../index.js';
import type { Run } from '../run/run.js';
import type { Edit } from '../run/simulation-proxy.js';
import { arrow, type Pen } from '../stage/pen.js';
import { snapped } from './tool.js';

export interface Thing {
  list: 'obstacles' | 'emitters' | 'sinks';
  index: number;
}

/** A circle has one. */
export function pointsOf(obstacle: Obstacle): Vector[] {
  const flat =
    'circle' in obstacle ? obstacle.circle : 'segment' in obstacle ? obstacle.segment : obstacle.polyline;
  return Array.from({ length: flat.length / 2 }, (_, k) => [flat[2 * k], flat[2 * k + 1]]);
}

/** Its places are rounded to `grain`. */
export function shifted(obstacle: Obstacle, by: Vector, grain: number): Obstacle {
  const move = (value: number[]): number[] => value.map((at, k) => snapped(at + by[k % 2], grain));
  const placed = Object.entries(obstacle).filter(([key]) =>
    ['circle', 'segment', 'polyline', 'pivot'].includes(key),
  );
  return { ...obstacle, ...Object.fromEntries(placed.map(([key, value]) => [key, move(value as number[])])) };
}

function distanceToSegment([x, y]: Vector, [x0, y0]: Vector, [x1, y1]: Vector): number {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = Math.min(1, Math.max(0, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(x - x0 - along * dx, y - y0 - along * dy);
}

/** From its surface, and negative within it. */
export function distanceTo(obstacle: Obstacle, at: Vector): number {
  const points = pointsOf(obstacle);
  const toMiddle = points.reduce(
    (least, point, k) => Math.min(least, distanceToSegment(at, point, points[k + 1] ?? point)),
    Infinity,
  );
  const distance = toMiddle - (obstacle.radius ?? 0);
  return 'inside' in obstacle && obstacle.inside ? Math.abs(distance) : distance;
}

/** The obstacle that is nearest within `reach`, or else the emitter or sink that is there. */
export function thingAt(settings: Settings, at: Vector, reach: number): Thing | undefined {
  const distances = settings.placedObstacles.map((obstacle) => distanceTo(obstacle, at));
  const least = distances.reduce((a, b) => Math.min(a, b), Infinity);
  if (least <= reach) return { list: 'obstacles', index: distances.indexOf(least) };
  for (const list of ['emitters', 'sinks'] as const) {
    const index = settings[list].findLastIndex(({ region }) =>
      at.every((value, k) => value >= region[k] - reach && value <= region[k + 2] + reach),
    );
    if (index >= 0) return { list, index };
  }
}

/** For an obstacle that is put down among grains, whose springs would shoot them out of it. Hard discs just make way. */
export async function clearFor({ settings, lanes }: Run, obstacle?: Obstacle): Promise<Edit | undefined> {
  if (!obstacle || settings.contact === 'hard') return undefined;
  const [first, ...others] = pointsOf(obstacle);
  const span = others.reduce((far, [x, y]) => Math.max(far, Math.hypot(x - first[0], y - first[1])), 0);
  const near = await lanes[0].simulation.near(
    [first],
    span + (obstacle.radius ?? 0) + settings.radii.largest,
  );
  const remove = near.filter(({ x, y, radius }) => distanceTo(obstacle, [x, y]) < radius).map(({ id }) => id);
  return remove.length > 0 ? { set: {}, remove } : undefined;
}

export const without = (settings: Settings, { list, index }: Thing): Change => ({
  [list]: settings[list].toSpliced(index, 1),
});

/** The same size at the nearest place between the walls. */
export function keptInside(region: number[], { faces }: Settings, grain: number): Rectangle {
  const shift = [0, 1].map(
    (k) => Math.max(0, faces[k] - region[k]) + Math.min(0, faces[k + 2] - region[k + 2]),
  );
  const within = (at: number, k: number): number => Math.min(faces[k + 2], Math.max(faces[k], at));
  return region.map((at, k) => within(snapped(at + shift[k % 2], grain), k % 2)) as Rectangle;
}

export function markObstacle(pen: Pen, obstacle: Obstacle, color: string): void {
  const [points, { radius = 0 }] = [pointsOf(obstacle), obstacle];
  if (points.length > 1)
    pen.lines([points.map(pen.pixelOf)], { stroke: color, width: Math.max(2, 2 * radius * pen.lens.scale) });
  else if ('inside' in obstacle && obstacle.inside)
    pen.circle(points[0], radius, { stroke: color, width: 2 });
  else pen.circle(points[0], Math.max(radius, 1 / pen.lens.scale), { fill: color });
}

const MOST_REDRAWN = 1000;

/** Over an overlay, unless they are so many that each is small. */
export function redrawObstacles(pen: Pen, { placedObstacles }: Settings): void {
  if (placedObstacles.length > MOST_REDRAWN) return;
  for (const obstacle of placedObstacles) markObstacle(pen, obstacle, PALETTE.solid);
}

/** In the colours of their curves, where each group of them has one. */
export function numberObstacles(pen: Pen, { placedObstacles }: Settings, groups: number[][]): void {
  groups.forEach(([index, ...others], k) => {
    if (others.length > 0) return;
    const points = pointsOf(placedObstacles[index]).map(pen.pixelOf);
    const [from, to] = [Math.floor, Math.ceil].map((round) => points[round((points.length - 1) / 2)]);
    pen.label(String(index + 1), [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], PALETTE.types[k]);
  });
}

const COLORS = { emitters: '#5fd6a4', sinks: '#ff8a8a' };
const ARROW_PIXELS = 22;

/** The renderer leaves these out, since no disc touches them. */
export function markRegion(
  pen: Pen,
  list: keyof typeof COLORS,
  thing: Pick<Emitter, 'region' | 'velocity'>,
): void {
  const [{ region, velocity = [0, 0] }, stroke] = [thing, COLORS[list]];
  pen.rectangle(region, { stroke, fill: `${stroke}22`, dash: list === 'sinks' ? [5, 4] : undefined });
  if (!velocity.some(Boolean)) return;
  const [x, y] = pen.pixelOf([(region[0] + region[2]) / 2, (region[1] + region[3]) / 2]);
  const scale = ARROW_PIXELS / Math.hypot(...velocity);
  pen.lines(arrow([x, y], [x + scale * velocity[0], y - scale * velocity[1]], ARROW_PIXELS / 3), { stroke });
}
