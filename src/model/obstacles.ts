// Fixed circles and segments; shaders/lib/obstacles.wgsl and shaders/hold-back.wgsl are the twins.
import { Direction, clamp, scale } from './arithmetic.js';
import { nearest } from './box.js';
import { Response, applyImpulse, pushAlong } from './contact.js';
import type { Capsule, CapsuleMap } from './parameters.js';
import type { World } from './world.js';

const outward = new Direction();
const response = new Response();

const lengthwise = (capsule: Capsule, x: number, y: number): number =>
  scale(x - capsule.x, capsule.directionX) + scale(y - capsule.y, capsule.directionY);

const sideways = (capsule: Capsule, x: number, y: number): number =>
  scale(y - capsule.y, capsule.directionX) - scale(x - capsule.x, capsule.directionY);

const sideOf = (capsule: Capsule, x: number, y: number): number => (sideways(capsule, x, y) < 0 ? -1 : 1);

function meetCapsule(world: World, i: number, capsule: Capsule, fromX: number, fromY: number): void {
  const { params, tick, tally } = world;
  const { x, y, vx, vy, radius } = world.discs;
  const along = lengthwise(capsule, x[i], y[i]);
  const across = sideways(capsule, x[i], y[i]);
  const beyond = along - clamp(along, 0, capsule.length);
  outward.along(beyond, across);
  let distance = outward.length;
  if (beyond === 0 && capsule.length > 0) {
    // The side that the disc came from counts, so that it cannot pass through a thin segment.
    const side = sideOf(capsule, fromX, fromY);
    outward.along(0, side);
    distance = side * across;
  }
  const overlap = capsule.radius + radius[i] - distance;
  if (overlap <= 0) return;

  const nx = scale(outward.x, capsule.directionX) - scale(outward.y, capsule.directionY);
  const ny = scale(outward.x, capsule.directionY) + scale(outward.y, capsule.directionX);
  const closing = 0 - scale(vx[i], nx) - scale(vy[i], ny);
  const { impulse, resting } = response.to(params, params.discs, overlap, closing);
  // Under gravity a bounce in the middle of the step keeps the energy, as at a wall.
  const flies = !resting && (tick.gravityX !== 0 || tick.gravityY !== 0);
  const push = flies ? Math.max(overlap, scale(impulse, params.dt) >> 1) : response.push;
  const longestPush = Math.min(params.box.x.size, params.box.y.size) >> 1;
  pushAlong(world, i, Math.min(push, longestPush), nx, ny);
  applyImpulse(world.discs, i, impulse, nx, ny);
  if (impulse > 0) tally.wallCollisions.add(1);
}

/** Answers the obstacles near slot i, which has just moved by (moveX, moveY). */
export function meetObstacles(world: World, i: number, map: CapsuleMap, moveX: number, moveY: number): void {
  const x = world.discs.x[i];
  const y = world.discs.y[i];
  const cell = cellOfMap(map, x, y);
  for (let k = map.starts[cell]; k < map.starts[cell + 1]; k++) {
    meetCapsule(world, i, map.entries[k], x - moveX, y - moveY);
  }
}

function crosses(
  capsule: Capsule,
  fromX: number,
  fromY: number,
  x: number,
  y: number,
  radius: number,
): boolean {
  if (capsule.length === 0 || sideOf(capsule, fromX, fromY) === sideOf(capsule, x, y)) return false;
  const before = lengthwise(capsule, fromX, fromY);
  const after = lengthwise(capsule, x, y);
  // Seals the joint between two segments against rounding.
  const slack = radius >> 2;
  return Math.max(before, after) + slack >= 0 && Math.min(before, after) - slack <= capsule.length;
}

/**
 * The last act of a step. Contacts push discs with no eye for obstacles, so under pressure a centre can end up
 * across a segment. Such a disc goes back to where it began the step, and bounces there.
 */
export function holdBack(world: World, i: number, map: CapsuleMap, startX: number, startY: number): void {
  const { box, discs } = world.params;
  const { x, y, vx, vy, radius } = world.discs;
  const fromX = x[i] - nearest(box.x, x[i] - startX);
  const fromY = y[i] - nearest(box.y, y[i] - startY);
  const cell = cellOfMap(map, x[i], y[i]);
  for (let k = map.starts[cell]; k < map.starts[cell + 1]; k++) {
    const capsule = map.entries[k];
    if (!crosses(capsule, fromX, fromY, x[i], y[i], radius[i])) continue;
    const side = sideOf(capsule, fromX, fromY);
    const nx = 0 - side * capsule.directionY;
    const ny = side * capsule.directionX;
    const closing = Math.max(0, 0 - scale(vx[i], nx) - scale(vy[i], ny));
    x[i] = startX;
    y[i] = startY;
    applyImpulse(world.discs, i, closing + scale(closing, discs.restitution), nx, ny);
    return;
  }
}

export const cellOfMap = ({ cellSize, columns }: CapsuleMap, x: number, y: number): number =>
  ((y / cellSize) | 0) * columns + ((x / cellSize) | 0);
