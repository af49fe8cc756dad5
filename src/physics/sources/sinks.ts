// Whether the path of a disc's centre meets a sink; shaders/sources/sinks.wgsl is the twin.
import { ONE, scale } from '../../core/arithmetic.js';
import { nearest, type Axis, type Span } from '../../core/box.js';
import { fractionOf } from '../hard/trace.js';
import type { StepParameters } from '../parameters.js';
import type { World } from '../world.js';

/** Of a move, in units of ONE: where it begins and ends. */
type Part = readonly [number, number];

const NO_PART: Part = [ONE + 1, -1];
const FAR = 2 ** 30;

/** The part of a move from 0 along one axis that lies between `low` and `high`. */
export function partBetween(move: number, low: number, high: number): Part {
  if (move < 0) return partBetween(0 - move, 0 - high, 0 - low);
  if (low > move || high < 0) return NO_PART;
  return [low > 0 ? fractionOf(low, move) : 0, fractionOf(high, move)];
}

export const isInSink = ({ sinks }: StepParameters, x: number, y: number): boolean =>
  sinks.some((sink) => x >= sink[0] && y >= sink[1] && x <= sink[2] && y <= sink[3]);

/** Whether a move from (x, y) meets any before the fraction `until` of it is done. */
function entersSink(
  { sinks }: StepParameters,
  x: number,
  y: number,
  moveX: number,
  moveY: number,
  until: number,
): boolean {
  for (const sink of sinks) {
    const across = partBetween(moveX, sink[0] - x, sink[2] - x);
    const up = partBetween(moveY, sink[1] - y, sink[3] - y);
    if (Math.max(across[0], up[0]) <= Math.min(across[1], up[1], until)) return true;
  }
  return false;
}

/** A move from the start of a step to its end cuts off the corner of a bounce, so the way to a wall is tested ahead. */
function entersBeforeWall({ discs, params, tick }: World, i: number): boolean {
  const [x, y, radius] = [discs.x[i], discs.y[i], discs.radius[i]];
  const [moveX, moveY] = [scale(discs.vx[i], params.dt), scale(discs.vy[i], params.dt)];
  function untilWall(
    { periodic }: Axis,
    { low, high }: Span,
    side: number,
    at: number,
    move: number,
  ): number {
    const back = periodic || params.walls[side].open ? -FAR : low + radius - at;
    const ahead = periodic || params.walls[side + 1].open ? FAR : high - radius - at;
    return partBetween(move, back, ahead)[1];
  }
  const until = Math.min(
    untilWall(params.box.x, tick.x, 0, x, moveX),
    untilWall(params.box.y, tick.y, 2, y, moveY),
  );
  return until < ONE && entersSink(params, x, y, moveX, moveY, until);
}

/** For slot i, which began the step at (startX, startY). */
export function hasMetSink(world: World, i: number, startX: number, startY: number): boolean {
  const { discs, params } = world;
  const moveX = nearest(params.box.x, discs.x[i] - startX);
  const moveY = nearest(params.box.y, discs.y[i] - startY);
  // A move across a periodic edge is seen from both its sides.
  const [fromX, fromY] = [discs.x[i] - moveX, discs.y[i] - moveY];
  const sides = fromX === startX && fromY === startY ? 1 : 4;
  for (let side = 0; side < sides; side++) {
    if (entersSink(params, side & 1 ? startX : fromX, side & 2 ? startY : fromY, moveX, moveY, ONE))
      return true;
  }
  return params.law.isInstant && entersBeforeWall(world, i);
}
