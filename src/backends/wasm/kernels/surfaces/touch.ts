// Where a disc touches a wall or an obstacle: the twin of `Touch` in src/physics/surfaces/obstacles.ts, and of its subclasses.
import { magnitude, scale, unitX, unitY } from '../arithmetic';
import { thread } from '../threads';
import { world } from '../world';
import { Capsule } from './map';

@unmanaged
export class Touch {
  /** 0 for none. */
  capsule: usize;
  atEnd: i32;
  nx: i32;
  ny: i32;
  x: i32;
  y: i32;
  overlap: i32;
  since: i32;
  vx: i32;
  vy: i32;
  spin: i32;
  side: i32;
  depth: i32;
}

export const TOUCH_BYTES: usize = 64;
/** A thread's first records. The places of a soft disc follow them. */
export const AT_HAND = 0;
export const FIRST = 1;
export const SUPPORT = 2;
export const PLACES = 3;

export function touchAt(k: i32): Touch {
  return changetype<Touch>(world.touches + (thread * world.touchesAThread + k) * TOUCH_BYTES);
}

export function capsuleOf(touch: Touch): Capsule {
  return changetype<Capsule>(touch.capsule);
}

export function copyTouch(to: Touch, from: Touch): void {
  for (let at: usize = 0; at < TOUCH_BYTES; at += 16)
    v128.store(changetype<usize>(to) + at, v128.load(changetype<usize>(from) + at));
}

// A function has one result, so `pointAlong` leaves the others here. Each thread has its own.
export let outwardX = 0;
export let outwardY = 0;

/** Returns the vector's length. */
export function pointAlong(x: i32, y: i32): i32 {
  outwardX = unitX(x, y);
  outwardY = unitY(x, y);
  return magnitude(x, y);
}

/** From the nearest place `along` the capsule's axis, and the normal in the capsule's own frame. */
export function putOn(touch: Touch, capsule: Capsule, along: i32, x: i32, y: i32): void {
  touch.capsule = changetype<usize>(capsule);
  touch.atEnd = i32(x !== 0 || capsule.length === 0);
  touch.nx = scale(x, capsule.directionX) - scale(y, capsule.directionY);
  touch.ny = scale(x, capsule.directionY) + scale(y, capsule.directionX);
  touch.x = capsule.x + scale(along, capsule.directionX) + scale(capsule.radius, touch.nx);
  touch.y = capsule.y + scale(along, capsule.directionY) + scale(capsule.radius, touch.ny);
}

export function towards(touch: Touch, x: i32, y: i32): i32 {
  return -scale(x, touch.nx) - scale(y, touch.ny);
}

export function isHiddenBy(support: Touch, other: Touch, discRadius: i32): bool {
  if (!support.capsule || support.capsule === other.capsule || !other.atEnd) return false;
  return -towards(support, other.x - support.x, other.y - support.y) <= 2 + (discRadius >> 10);
}
