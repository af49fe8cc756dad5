// Where the obstacles that move stand in each step. The host works it out, for all back ends.
import { Direction, ONE } from '../../core/arithmetic.js';
import type { Axis } from '../../core/box.js';
import { cosineOfTurns, sineOfTurns } from '../../core/portable-math.js';
import type { Clock } from '../clock.js';
import type { Body, Capsule, Pose, Shape, StepParameters } from '../parameters.js';

/** A circle or segment of a body, as it stands at the end of a step. */
export interface Mover extends Capsule {
  before: Pose;
  /** Whether it is a ring with no thickness, which holds the discs inside it. */
  hollow: boolean;
  /** Its velocity at (x, y), and the speed that its turning adds at a distance of `span` from there. */
  vx: number;
  vy: number;
  turn: number;
  span: number;
  /** All that it covers during the step: x0, y0, x1, y1. */
  zone: number[];
}

export function capsuleOf({
  x0,
  y0,
  x1,
  y1,
  radius,
  obstacle = 0,
  surface = 0,
  pivotX = 0,
  pivotY = 0,
}: Shape): Capsule {
  const { x, y, length } = new Direction().along(Math.round(x1 - x0), Math.round(y1 - y0));
  return {
    x: Math.round(x0) | 0,
    y: Math.round(y0) | 0,
    directionX: x,
    directionY: y,
    length,
    radius: radius | 0,
    obstacle,
    surface,
    pivotX: Math.round(pivotX) | 0,
    pivotY: Math.round(pivotY) | 0,
  };
}

/** The first and the last number of periods by which a stretch of an axis can be shifted to meet the box. */
export function periodsToBox({ size, periodic }: Axis, low: number, high: number): [number, number] {
  const [first, last] = [Math.ceil(-high / size), Math.floor((size - 1 - low) / size)];
  return periodic ? [first, last] : [Math.max(first, 0), Math.min(last, 0)];
}

/** How far a body's pivot has come at this age. */
export function shiftAt({ velocity, amplitude, swingsPerTime }: Body, age: number): [number, number] {
  const swing = swingsPerTime && 1 - cosineOfTurns(swingsPerTime * age);
  return [(velocity[0] * age) / ONE + amplitude[0] * swing, (velocity[1] * age) / ONE + amplitude[1] * swing];
}

export function shapesAt(body: Body, age: number): Shape[] {
  const [shift, turns] = [shiftAt(body, age), body.turnsPerTime * age];
  const [cosine, sine] = turns ? [cosineOfTurns(turns), sineOfTurns(turns)] : [1, 0];
  const [pivotX, pivotY] = body.pivot;
  const movedX = (x: number, y: number): number =>
    pivotX + shift[0] + cosine * (x - pivotX) - sine * (y - pivotY);
  const movedY = (x: number, y: number): number =>
    pivotY + shift[1] + sine * (x - pivotX) + cosine * (y - pivotY);
  return body.shapes.map(({ x0, y0, x1, y1, radius, obstacle, surface }) => {
    return {
      x0: movedX(x0, y0),
      y0: movedY(x0, y0),
      x1: movedX(x1, y1),
      y1: movedY(x1, y1),
      radius,
      obstacle,
      surface,
      pivotX: pivotX + shift[0],
      pivotY: pivotY + shift[1],
    };
  });
}

export function shifted(shape: Shape, x: number, y: number): Shape {
  const { x0, y0, x1, y1, radius, obstacle, surface, pivotX = 0, pivotY = 0 } = shape;
  return {
    x0: x0 + x,
    y0: y0 + y,
    x1: x1 + x,
    y1: y1 + y,
    radius,
    obstacle,
    surface,
    pivotX: pivotX + x,
    pivotY: pivotY + y,
  };
}

/** The rectangle around two places of one shape. */
export const zoneOf = (a: Shape, b: Shape = a): number[] => [
  Math.floor(Math.min(a.x0, a.x1, b.x0, b.x1)) - a.radius - 1,
  Math.floor(Math.min(a.y0, a.y1, b.y0, b.y1)) - a.radius - 1,
  Math.ceil(Math.max(a.x0, a.x1, b.x0, b.x1)) + a.radius + 1,
  Math.ceil(Math.max(a.y0, a.y1, b.y0, b.y1)) + a.radius + 1,
];

/** For the step that the clock has just taken. */
export function moversOf({ bodies, box, dt, largestRadius }: StepParameters, clock: Clock): Mover[] {
  const movers: Mover[] = [];
  const margin = 4 * largestRadius;
  bodies.forEach((body, k) => {
    const age = clock.time - (clock.since.bodies[k] ?? 0);
    const [earlier, shift, before] = [shiftAt(body, age - dt), shiftAt(body, age), shapesAt(body, age - dt)];
    const spin = 2 * Math.PI * body.turnsPerTime * ONE;
    shapesAt(body, age).forEach((shape, n) => {
      const vx =
        Math.round(((shift[0] - earlier[0]) * ONE) / dt - spin * (shape.y0 - body.pivot[1] - shift[1])) | 0;
      const vy =
        Math.round(((shift[1] - earlier[1]) * ONE) / dt + spin * (shape.x0 - body.pivot[0] - shift[0])) | 0;
      const covered = zoneOf(before[n], shape);
      const columns = periodsToBox(box.x, covered[0] - margin, covered[2] + margin);
      const rows = periodsToBox(box.y, covered[1] - margin, covered[3] + margin);
      for (let column = columns[0]; column <= columns[1]; column++) {
        for (let row = rows[0]; row <= rows[1]; row++) {
          const [from, to] = [before[n], shape].map((one) =>
            shifted(one, column * box.x.size, row * box.y.size),
          );
          const capsule = capsuleOf(to);
          const span = capsule.length + capsule.radius + 1;
          const [turn, zone] = [Math.round(spin * span) | 0, zoneOf(from, to)];
          movers.push(
            Object.assign(capsule, {
              before: capsuleOf(from),
              hollow: body.hollow,
              vx,
              vy,
              turn,
              span,
              zone,
            }),
          );
        }
      }
    });
  });
  return movers;
}

/** No step has more, with their periodic images. */
export function mostMovers({
  bodies,
  box,
  largestRadius,
}: Pick<StepParameters, 'bodies' | 'box' | 'largestRadius'>): number {
  const images = ({ x0, y0, x1, y1, radius }: Shape, { size, periodic }: Axis): number =>
    periodic
      ? Math.floor((Math.abs(x1 - x0) + Math.abs(y1 - y0) + 2 * radius + 8 * largestRadius) / size) + 3
      : 1;
  const shapes = bodies.flatMap((body) => body.shapes);
  return shapes.reduce((sum, shape) => sum + images(shape, box.x) * images(shape, box.y), 0);
}
