// The twin of src/physics/surfaces/obstacles.ts.
import { ONE, clamp, limitSpeed, scale } from '../arithmetic';
import { nearest, place } from '../box';
import { Chunk, addSigned } from '../chunk';
import { old, push, pushAlong, rebound, respondToFixed, surfaceAt } from '../hard/response';
import { OBSTACLE, hits, noteHit } from '../hits';
import { lateX, lateY, pullAgainst } from '../pull';
import { Motion, motionOf, params, traitsOf, world, xAxis, yAxis } from '../world';
import {
  Capsule,
  capsuleAt,
  cellOfMap,
  firstIn,
  isFar,
  lengthwise,
  obstacles,
  passes,
  sideways,
} from './map';
import {
  AT_HAND,
  SUPPORT,
  Touch,
  capsuleOf,
  isHiddenBy,
  outwardX,
  outwardY,
  pointAlong,
  putOn,
  touchAt,
  towards,
} from './touch';
import { emit, emittedAlong } from './walls';

const MOST_PARTS = 64;

/** What the discs have given one obstacle. All threads add to it. */
@unmanaged
export class ObstacleSums {
  x: v128;
  y: v128;
  turning: v128;
}

function addShared(at: usize, low: u64, high: i64): void {
  const carry = high + i64(atomic.add<u64>(at, low) + low < low);
  if (carry) atomic.add<i64>(at + 8, carry);
}

/** The momentum (x, y) acts at the touch, and `braking` times `radius` turns the obstacle besides. */
export function pushObstacle(touch: Touch, x: i64, y: i64, braking: i64, radius: i32): void {
  const capsule = capsuleOf(touch);
  const sums = world.obstacleSums + capsule.obstacle * offsetof<ObstacleSums>();
  let turning = addSigned(i64x2.splat(0), braking, radius);
  turning = addSigned(addSigned(turning, y, touch.x - capsule.pivotX), -x, touch.y - capsule.pivotY);
  addShared(sums + offsetof<ObstacleSums>('x'), x, x >> 63);
  addShared(sums + offsetof<ObstacleSums>('y'), y, y >> 63);
  addShared(
    sums + offsetof<ObstacleSums>('turning'),
    i64x2.extract_lane(turning, 0),
    i64x2.extract_lane(turning, 1),
  );
}

function sideOf(capsule: Capsule, x: i32, y: i32): i32 {
  return (sideways(capsule, x, y) >> 31) | 1;
}

function applyImpulse(disc: Motion, impulse: i32, nx: i32, ny: i32): void {
  disc.vx = limitSpeed(disc.vx + scale(impulse, nx));
  disc.vy = limitSpeed(disc.vy + scale(impulse, ny));
}

function recoil(slot: i32, touch: Touch, impulse: i32, shear: i32): void {
  if (!(impulse | shear)) return;
  const disc = motionOf(slot),
    vx = disc.vx,
    vy = disc.vy,
    mass = i64(traitsOf(slot).mass);
  applyImpulse(disc, impulse, touch.nx, touch.ny);
  if (shear) applyImpulse(disc, shear, -touch.ny, touch.nx);
  pushObstacle(touch, mass * (vx - disc.vx), mass * (vy - disc.vy), 0, 0);
}

export function countObstacleHit(chunk: Chunk, slot: i32, touch: Touch, impulse: i32): void {
  chunk.wallCollisions++;
  if (hits.capacity)
    noteHit(OBSTACLE, slot, capsuleOf(touch).obstacle, touch.x, touch.y, traitsOf(slot).mass, impulse);
}

/** The disc overlaps the surface by the touch's `overlap`, and that moves at its velocity. */
export function bounceOff(
  chunk: Chunk,
  slot: i32,
  touch: Touch,
  pushed: i32,
  impulse: i32,
  closing: i32,
): void {
  const disc = motionOf(slot);
  const surface = surfaceAt(capsuleOf(touch).surface);
  let shear = 0;
  if (surface.heated && closing > 0) {
    const leaving = emit(slot, surface, 4 + capsuleOf(touch).obstacle);
    impulse = closing + leaving;
    pushed = touch.overlap + (scale(leaving, params.dt) >> 1);
    shear = towards(touch, disc.vy, -disc.vx) - towards(touch, touch.vy, -touch.vx) + emittedAlong;
  }
  if (surface.kick > 0 && closing > 0) impulse = max(impulse, closing + surface.kick);
  pushAlong(disc, min(pushed, min(xAxis.size, yAxis.size) >> 1), touch.nx, touch.ny);
  recoil(slot, touch, impulse, shear);
  if (impulse > 0) countObstacleHit(chunk, slot, touch, impulse);
}

function meetCapsule(chunk: Chunk, slot: i32, capsule: Capsule, fromX: i32, fromY: i32): void {
  const disc = motionOf(slot),
    radius = traitsOf(slot).radius;
  const along = lengthwise(capsule, disc.x, disc.y),
    across = sideways(capsule, disc.x, disc.y),
    beyond = along - clamp(along, 0, capsule.length),
    reach = capsule.radius + radius;
  const onFace = beyond === 0 && capsule.length > 0;
  if ((!onFace && isFar(beyond, across, reach)) || passes(slot, capsule)) return;
  const side = onFace ? sideOf(capsule, fromX, fromY) : 0;
  const overlap = reach - (onFace ? side * across : pointAlong(beyond, across));
  if (overlap <= 0) return;
  const touch = touchAt(AT_HAND);
  putOn(touch, capsule, along - beyond, onFace ? 0 : outwardX, onFace ? side * ONE : outwardY);
  if (isHiddenBy(touchAt(SUPPORT), touch, radius)) return;

  const closing = towards(touch, disc.vx, disc.vy);
  const pullBack = pullAgainst(disc, overlap, touch.nx, touch.ny);
  const surface = surfaceAt(capsule.surface);
  const impulse = respondToFixed(
    slot,
    surface,
    overlap,
    closing,
    closing,
    towards(touch, lateX, lateY),
    pullBack,
  );
  chunk.crushed += i64(old > radius >> 2);
  touch.overlap = overlap;
  touch.vx = touch.vy = 0;
  bounceOff(chunk, slot, touch, push, impulse, closing);
}

export function meetObstacles(chunk: Chunk, slot: i32, moveX: i32, moveY: i32): void {
  const x = motionOf(slot).x,
    y = motionOf(slot).y,
    cell = cellOfMap(x, y);
  for (let k = firstIn(cell), end = firstIn(cell + 1); k < end; k++)
    meetCapsule(chunk, slot, capsuleAt(k), x - moveX, y - moveY);
}

function crosses(capsule: Capsule, fromX: i32, fromY: i32, x: i32, y: i32, radius: i32): bool {
  if (capsule.length === 0 || sideOf(capsule, fromX, fromY) === sideOf(capsule, x, y)) return false;
  const before = lengthwise(capsule, fromX, fromY),
    after = lengthwise(capsule, x, y);
  return max(before, after) + (radius >> 2) >= 0 && min(before, after) - (radius >> 2) <= capsule.length;
}

function turnBack(slot: i32, capsule: Capsule, side: i32, x: i32, y: i32): void {
  const touch = touchAt(AT_HAND);
  touch.capsule = changetype<usize>(capsule);
  touch.nx = -side * capsule.directionY;
  touch.ny = side * capsule.directionX;
  touch.x = x;
  touch.y = y;
  const closing = max(0, towards(touch, motionOf(slot).vx, motionOf(slot).vy));
  recoil(slot, touch, rebound(surfaceAt(capsule.surface), closing), 0);
}

export function holdBack(slot: i32, startX: i32, startY: i32): void {
  const disc = motionOf(slot);
  const moveX = nearest(xAxis, disc.x - startX),
    moveY = nearest(yAxis, disc.y - startY),
    moved = u32(abs(moveX) + abs(moveY));
  const parts = moved < u32(obstacles.margin) ? 1 : min(1 + i32(moved / obstacles.margin), MOST_PARTS);
  for (let part = 0; part < parts; part++) {
    const backX = part ? part * (moveX / parts) : 0,
      backY = part ? part * (moveY / parts) : 0;
    const atX = place(xAxis, disc.x - backX),
      atY = place(yAxis, disc.y - backY);
    const x = atX + backX,
      y = atY + backY,
      cell = cellOfMap(atX, atY);
    for (let k = firstIn(cell), end = firstIn(cell + 1); k < end; k++) {
      const capsule = capsuleAt(k);
      if (!crosses(capsule, x - moveX, y - moveY, x, y, traitsOf(slot).radius) || passes(slot, capsule))
        continue;
      disc.x = startX;
      disc.y = startY;
      return turnBack(slot, capsule, sideOf(capsule, x - moveX, y - moveY), x, y);
    }
  }
}
