// From the obstacles of a scene to shapes that stand still and bodies that move.
import { FASTEST } from '../core/arithmetic.js';
import { badInput, brief, grouped, tooLarge } from '../core/errors.js';
import { LIMITS, LONGEST_SIDE } from '../core/limits.js';
import { cosineOfTurns, sineOfTurns } from '../core/portable-math.js';
import type { Clock } from '../physics/clock.js';
import type { Body, Shape } from '../physics/parameters.js';
import { shapesAt, shiftAt, zoneOf } from '../physics/surfaces/bodies.js';
import type { Obstacle, ObstacleSettings, Rectangle, Vector } from './schema.js';
import { userDt, userPosition, wholePosition, type Units } from './units.js';

/** A disc leaves at twice this, and must have room to gain more. */
const FASTEST_BODY = FASTEST / 4;
/** In a step. Beyond it, a disc's path as the body sees it is far from straight. */
export const MOST_TURNS = 1 / 16;
/** Of the polygon that stands for a ring while fills are placed. */
const RING_SIDES = 64;

/** What an obstacle or an interaction may have of its own. */
export type Material = Pick<ObstacleSettings, (typeof MATERIAL)[number]>;
const MATERIAL = [
  'restitution',
  'temperature',
  'friction',
  'rollingFriction',
  'cohesion',
  'kick',
  'passes',
] as const;

/** What is worth knowing of a list, in the user's units. */
export interface Survey {
  /** The indices of those that move or hold discs inside. */
  bodies: number[];
  /** The first is the scene's own. */
  materials: Material[];
  /** By obstacle: its place among the materials. */
  surfaces: number[];
  fastest: number;
  fastestSpin: number;
  shortestPeriod: number;
}

const isHollow = (obstacle: Obstacle): boolean => 'inside' in obstacle && obstacle.inside === true;

/** A circle has its centre twice. */
const pointsOf = (obstacle: Obstacle): number[] =>
  'circle' in obstacle
    ? [...obstacle.circle, ...obstacle.circle]
    : 'segment' in obstacle
      ? obstacle.segment
      : obstacle.polyline;

function segmentsOf(obstacle: Obstacle): Rectangle[] {
  const points = pointsOf(obstacle);
  return Array.from({ length: points.length / 2 - 1 }, (_, k) => points.slice(2 * k, 2 * k + 4) as Rectangle);
}

const lengthOf = (x: number, y: number): number => Math.sqrt(x * x + y * y);

function pivotOf(obstacle: Obstacle): Vector {
  if (obstacle.pivot) return obstacle.pivot;
  let [total, x, y] = [0, 0, 0];
  for (const [x0, y0, x1, y1] of segmentsOf(obstacle)) {
    const length = lengthOf(x1 - x0, y1 - y0);
    [total, x, y] = [total + length, x + (length * (x0 + x1)) / 2, y + (length * (y0 + y1)) / 2];
  }
  return total > 0 ? [x / total, y / total] : (pointsOf(obstacle).slice(0, 2) as Vector);
}

function amplitudeOf({ oscillate }: Obstacle): Vector {
  const amplitude = oscillate?.amplitude ?? 0;
  return Array.isArray(amplitude) ? amplitude : [0, amplitude];
}

/** No point of it is faster. */
function topSpeedOf(obstacle: Obstacle): number {
  const { velocity = [0, 0], spin = 0, radius = 0, oscillate } = obstacle;
  const [x, y] = pivotOf(obstacle);
  const arm = segmentsOf(obstacle).reduce(
    (most, [x0, y0, x1, y1]) => Math.max(most, lengthOf(x0 - x, y0 - y), lengthOf(x1 - x, y1 - y)),
    0,
  );
  const swing = oscillate ? (2 * Math.PI * lengthOf(...amplitudeOf(obstacle))) / oscillate.period : 0;
  return lengthOf(...velocity) + swing + Math.abs(spin) * (arm + radius);
}

/** Adds the material to the list unless it is there, and returns its place. */
export function placeAmong(materials: Material[], material: Material): number {
  const isSame = (a: unknown, b: unknown): boolean =>
    a === b || (typeof a === 'object' && JSON.stringify(a) === JSON.stringify(b));
  const place = materials.findIndex((known) => MATERIAL.every((key) => isSame(known[key], material[key])));
  if (place >= 0) return place;
  if (materials.length < LIMITS.surfaces)
    return materials.push(Object.fromEntries(MATERIAL.map((key) => [key, material[key]]))) - 1;
  throw tooLarge(
    `The obstacles and interactions have more than ${LIMITS.surfaces - 1} different sets of their own settings, which is the limit.`,
  );
}

const surveys = new WeakMap<Obstacle[], Survey>();

/** Made once for each list, so that a change of something else takes no walk over thousands of obstacles. */
export function surveyOf(obstacles: Obstacle[] = []): Survey {
  if (surveys.has(obstacles)) return surveys.get(obstacles)!;
  const odd = obstacles.findIndex((obstacle) => 'polyline' in obstacle && obstacle.polyline.length % 2);
  if (odd >= 0) throw badInput(`obstacles[${odd}].polyline must have an x and a y for each point.`);
  const materials = [{}];
  const bodies = obstacles.flatMap((obstacle, index) =>
    obstacle.velocity || obstacle.oscillate || obstacle.spin !== undefined || isHollow(obstacle)
      ? [index]
      : [],
  );
  const segments = bodies.reduce((sum, index) => sum + pointsOf(obstacles[index]).length / 2 - 1, 0);
  if (segments > LIMITS.movers) {
    throw tooLarge(
      `The obstacles that move or hold discs inside have ${grouped(segments)} circles and segments, and the limit is ${LIMITS.movers}.`,
    );
  }
  const moving = bodies.map((index) => obstacles[index]);
  const survey = {
    bodies,
    materials,
    surfaces: obstacles.map((obstacle) => placeAmong(materials, obstacle)),
    fastest: Math.max(0, ...moving.map(topSpeedOf)),
    fastestSpin: Math.max(0, ...moving.map(({ spin = 0 }) => Math.abs(spin))),
    shortestPeriod: Math.min(...moving.map(({ oscillate }) => oscillate?.period ?? Infinity)),
  };
  surveys.set(obstacles, survey);
  return survey;
}

function shapesOf(obstacles: Obstacle[], index: number, units: Units): Shape[] {
  const radius = Math.round((obstacles[index].radius ?? 0) * units.perLength);
  const surface = surveyOf(obstacles).surfaces[index];
  const [pivotX, pivotY] = pivotOf(obstacles[index]).map((at, k) => wholePosition(units, k ? 1 : 0, at));
  return segmentsOf(obstacles[index]).map((ends) => {
    const [x0, y0, x1, y1] = ends.map((at, k) => wholePosition(units, k % 2 ? 1 : 0, at));
    return { x0, y0, x1, y1, radius, obstacle: index, surface, pivotX, pivotY };
  });
}

export function fixedShapes(obstacles: Obstacle[], units: Units): Shape[] {
  const bodies = new Set(surveyOf(obstacles).bodies);
  const shapes = obstacles.flatMap((_, index) =>
    bodies.has(index) ? [] : shapesOf(obstacles, index, units),
  );
  if (shapes.length <= LIMITS.obstacles) return shapes;
  throw tooLarge(
    `The obstacles have ${grouped(shapes.length)} circles and segments, and the limit is ${grouped(LIMITS.obstacles)}.`,
  );
}

/** What a fill keeps clear of. A ring about the middle of its region also shuts out all beyond it. */
export function shapesToAvoid(obstacles: Obstacle[], units: Units, middle: Vector): Shape[] {
  return obstacles.flatMap((obstacle, index) => {
    const shapes = shapesOf(obstacles, index, units);
    if (!isHollow(obstacle)) return shapes;
    const [{ x0, y0, radius }] = shapes;
    const holds = lengthOf(middle[0] - x0, middle[1] - y0) < radius;
    // Thick enough to cover the corners of the square around the ring, or else just the ring itself.
    const [thickness, corner] = holds ? [radius / 4, 1.25 * radius] : [radius / 500, radius];
    const at = (k: number): number[] =>
      [x0 + corner * cosineOfTurns(k / RING_SIDES), y0 + corner * sineOfTurns(k / RING_SIDES)].map(
        Math.round,
      );
    return Array.from({ length: RING_SIDES }, (_, k) => {
      const [[x0, y0], [x1, y1]] = [at(k), at(k + 1)];
      return { x0, y0, x1, y1, radius: Math.ceil(thickness), obstacle: index };
    });
  });
}

/** The squares around the rings that hold this point, each as x0, y0, x1, y1. */
export const ringsAround = (obstacles: Obstacle[], units: Units, [x, y]: Vector): number[][] =>
  surveyOf(obstacles)
    .bodies.filter((index) => isHollow(obstacles[index]))
    .flatMap((index) => shapesOf(obstacles, index, units))
    .filter(({ x0, y0, radius }) => lengthOf(x - x0, y - y0) < radius)
    .map((ring) => zoneOf(ring));

/** `dt` is the user's. */
export function bodiesOf(obstacles: Obstacle[], units: Units, dt: number): Body[] {
  const perTime = userDt(units, 1);
  return surveyOf(obstacles).bodies.map((index) => {
    const obstacle = obstacles[index];
    const { velocity = [0, 0], spin = 0, oscillate } = obstacle;
    const refusal = (what: string): Error =>
      badInput(`obstacles[${index}] ${what}.`, { key: `obstacles[${index}]` });
    const [speed, most] = [topSpeedOf(obstacle), FASTEST_BODY / units.perSpeed];
    if (speed > most) {
      throw refusal(
        `reaches a speed of ${brief(speed)}, which is too large for this dt: keep it within ${brief(0.995 * most)}, or let dt choose itself`,
      );
    }
    if (Math.abs(spin) * dt > 2 * Math.PI * MOST_TURNS)
      throw refusal(
        `turns too far in a step: keep its spin within ${brief((1.99 * Math.PI * MOST_TURNS) / dt)}`,
      );
    if (oscillate && oscillate.period < 4 * dt)
      throw refusal(`must take four steps for a swing, which is ${brief(4 * dt)}`);
    const shapes = shapesOf(obstacles, index, units);
    if (shapes.some(({ x0, y0, x1, y1, radius }) => lengthOf(x1 - x0, y1 - y0) + radius > 1.5 * LONGEST_SIDE))
      throw refusal('is too large to move: keep its parts within the size of the box');
    const [x, y] = pivotOf(obstacle);
    const [swingX, swingY] = amplitudeOf(obstacle);
    return {
      shapes,
      hollow: isHollow(obstacle),
      pivot: [wholePosition(units, 0, x), wholePosition(units, 1, y)],
      velocity: [velocity[0] * units.perSpeed, velocity[1] * units.perSpeed],
      turnsPerTime: (spin * perTime) / (2 * Math.PI),
      amplitude: [swingX * units.perLength, swingY * units.perLength],
      swingsPerTime: oscillate ? perTime / oscillate.period : 0,
    };
  });
}

/** The obstacles as they stand at the clock's time. Where none moves, it is the same list. */
export function placedObstacles(
  obstacles: Obstacle[],
  bodies: Body[],
  clock: Clock,
  units: Units,
): Obstacle[] {
  if (bodies.length === 0) return obstacles;
  const placed = [...obstacles];
  const inUser = (whole: number[]): number[] => whole.map((at, k) => userPosition(units, k % 2 ? 1 : 0, at));
  for (const [k, index] of surveyOf(obstacles).bodies.entries()) {
    const [obstacle, age] = [obstacles[index], clock.time - (clock.since.bodies[k] ?? 0)];
    const shapes = shapesAt(bodies[k], age);
    const points = inUser([shapes[0].x0, shapes[0].y0, ...shapes.flatMap(({ x1, y1 }) => [x1, y1])]);
    const shift = shiftAt(bodies[k], age);
    placed[index] = {
      ...obstacle,
      ...('circle' in obstacle
        ? { circle: points.slice(0, 2) }
        : { ['segment' in obstacle ? 'segment' : 'polyline']: points }),
      ...(obstacle.pivot && { pivot: inUser(bodies[k].pivot.map((at, axis) => at + shift[axis])) }),
    } as Obstacle;
  }
  return placed;
}
