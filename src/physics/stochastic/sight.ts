// Whether an obstacle stands between a disc and a point of its cell; shaders/methods/stochastic/sight.wgsl is the twin.
import { Direction, clamp, magnitude, scale } from '../../core/arithmetic.js';
import type { Capsule } from '../parameters.js';
import { lengthwise, sideways } from '../surfaces/obstacles.js';
import type { World } from '../world.js';

type View = Pick<World, 'discs' | 'params' | 'movers'>;

const back = new Direction();

/**
 * Whether the line from (x0, y0) to (x1, y1) meets a capsule that lies along x from 0 to `length`. Its ends are thicker
 * by `seal`, so that no line slips through a joint.
 */
export function meetsCapsule(
  { length, radius }: Pick<Capsule, 'length' | 'radius'>,
  seal: number,
  x0: number,
  y0: number,
  x1: number,
  y1: number,
): boolean {
  const reach = radius + seal;
  if (Math.min(y0, y1) > reach || Math.max(y0, y1) < -reach) return false;
  if (Math.min(x0, x1) > length + reach || Math.max(x0, x1) < -reach) return false;
  if (magnitude(x1 - clamp(x1, 0, length), y1) < radius) return true;
  back.along(x0 - x1, y0 - y1);
  let endsToTheLeft = 0;
  for (const end of [0, length]) {
    const along = scale(x0 - end, back.x) + scale(y0, back.y);
    const aside = scale(y0, back.x) - scale(x0 - end, back.y);
    if (magnitude(along - clamp(along, 0, back.length), aside) < reach) return true;
    endsToTheLeft += Number(aside < 0);
  }
  return endsToTheLeft === 1 && y0 < 0 !== y1 < 0;
}

function hides(
  capsule: Capsule & { hollow?: boolean },
  { discs }: View,
  i: number,
  x: number,
  y: number,
): boolean {
  const [x0, y0] = [lengthwise(capsule, discs.x[i], discs.y[i]), sideways(capsule, discs.x[i], discs.y[i])];
  const [x1, y1] = [lengthwise(capsule, x, y), sideways(capsule, x, y)];
  if (capsule.hollow && magnitude(x0, y0) < capsule.radius) return magnitude(x1, y1) >= capsule.radius;
  return meetsCapsule(capsule, 1 + (discs.radius[i] >> 2), x0, y0, x1, y1);
}

/** Whether slot i cannot see a point in the box. */
export function isHidden(world: View, i: number, x: number, y: number): boolean {
  const { discs, params, movers = [] } = world;
  const [left, right] = [Math.min(discs.x[i], x), Math.max(discs.x[i], x)];
  const [bottom, top] = [Math.min(discs.y[i], y), Math.max(discs.y[i], y)];
  for (const mover of movers) {
    const { zone } = mover;
    if (right < zone[0] || top < zone[1] || left > zone[2] || bottom > zone[3]) continue;
    if (hides(mover, world, i, x, y)) return true;
  }
  if (!params.obstacles) return false;
  const { cellSize, columns, starts, entries } = params.obstacles;
  const [first, last] = [Math.floor(left / cellSize), Math.floor(right / cellSize)];
  for (let row = Math.floor(bottom / cellSize); row * cellSize <= top; row++) {
    for (let k = starts[row * columns + first]; k < starts[row * columns + last + 1]; k++)
      if (hides(entries[k], world, i, x, y)) return true;
  }
  return false;
}
