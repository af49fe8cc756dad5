// The twin of src/physics/surfaces/movers.ts.
import { ONE, clamp, magnitude, scale, shorter } from '../arithmetic';
import { nearest, place } from '../box';
import { Chunk } from '../chunk';
import { carried, closingAtTouch, fractionOf, halfChord, isBrisk } from '../hard/look-back';
import { push, rebound, respondToFixed, surfaceAt } from '../hard/response';
import { ROUNDING, restingSpeedOn } from '../hard/sag';
import { pullAgainst } from '../pull';
import { isPinned, motionOf, params, restingOf, traitsOf, world, xAxis, yAxis } from '../world';
import { Capsule, Pose, SLACK, lengthwise, passes, sideways } from './map';
import { bounceOff } from './obstacles';
import {
  AT_HAND,
  SUPPORT,
  Touch,
  capsuleOf,
  copyTouch,
  isHiddenBy,
  outwardX,
  outwardY,
  pointAlong,
  putOn,
  touchAt,
  towards,
} from './touch';

/** The host writes its words in this order. */
@unmanaged
export class Mover extends Capsule {
  hollow: i32;
  vx: i32;
  vy: i32;
  turn: i32;
  span: i32;
  /** Its zone. */
  left: i32;
  bottom: i32;
  right: i32;
  top: i32;
  /** Its Pose before the step. */
  beforeX: i32;
  beforeY: i32;
  beforeDirectionX: i32;
  beforeDirectionY: i32;
}

export function moverAt(k: i32): Mover {
  return changetype<Mover>(world.movers + k * offsetof<Mover>());
}

function poseBefore(mover: Mover): Pose {
  return changetype<Pose>(changetype<usize>(mover) + offsetof<Mover>('beforeX'));
}

function meetsZone(mover: Mover, x: i32, y: i32, fromX: i32, fromY: i32, radius: i32): bool {
  return (
    max(x, fromX) + radius >= mover.left &&
    max(y, fromY) + radius >= mover.bottom &&
    min(x, fromX) - radius <= mover.right &&
    min(y, fromY) - radius <= mover.top
  );
}

/** Whether any comes within `reach` of a place during the step. It may say so of one that is further. */
export function isNearMover(x: i32, y: i32, reach: i32): bool {
  for (let k = 0; k < world.moverCount; k++) {
    const mover = moverAt(k);
    if (!meetsZone(mover, x, y, x, y, reach + SLACK)) continue;
    const room = mover.radius - reach - SLACK - abs(mover.x - mover.beforeX) - abs(mover.y - mover.beforeY);
    if (!mover.hollow || room <= 0 || !shorter(x - mover.x, y - mover.y, room - (room >> 16))) return true;
  }
  return false;
}

function signedFraction(part: i32, whole: i32): i32 {
  return fractionOf(abs(part), whole) * ((part >> 31) | 1);
}

/** Tells whether it has turned `outward`. */
function turnToCrossing(x: i32, y: i32, fromX: i32, fromY: i32, radius: i32, way: i32): bool {
  const moved = pointAlong(x - fromX, y - fromY);
  const chord = halfChord(radius, scale(y, outwardX) - scale(x, outwardY));
  const since = scale(x, outwardX) + scale(y, outwardY) + way * chord;
  if (chord <= 0 || since <= 0 || since > moved + ROUNDING) return false;
  pointAlong(x - scale(since, outwardX), y - scale(since, outwardY));
  return true;
}

export function findMover(touch: Touch, slot: i32, mover: Mover, fromX: i32, fromY: i32, larger: i32): bool {
  const x = motionOf(slot).x,
    y = motionOf(slot).y,
    radius = traitsOf(slot).radius + larger;
  if (!meetsZone(mover, x, y, fromX, fromY, radius) || passes(slot, mover)) return false;
  const along = lengthwise(mover, x, y),
    across = sideways(mover, x, y),
    wasAlong = lengthwise(poseBefore(mover), fromX, fromY),
    wasAcross = sideways(poseBefore(mover), fromX, fromY),
    reach = mover.radius + radius;
  const wasOut = mover.hollow ? pointAlong(wasAlong, wasAcross) : 0;

  if (mover.hollow && wasOut < mover.radius) {
    const room = max(0, mover.radius - radius);
    if (pointAlong(along, across) <= room) return false;
    if (wasOut <= room && !turnToCrossing(along, across, wasAlong, wasAcross, room, -1))
      pointAlong(along, across);
    touch.overlap = scale(along, outwardX) + scale(across, outwardY) - room;
    putOn(touch, mover, 0, outwardX, outwardY);
    touch.nx = -touch.nx;
    touch.ny = -touch.ny;
    return withVelocity(touch, mover);
  }

  let end = 0;
  if (mover.length > 0) {
    const side = (wasAcross >> 31) | 1;
    touch.overlap = reach - side * across;
    if (touch.overlap <= 0) return false;
    const met = along - scale(along - wasAlong, fractionOf(touch.overlap, side * (wasAcross - across)));
    end = clamp(met, 0, mover.length);
    if (met === end) {
      putOn(touch, mover, end, 0, side * ONE);
      return withVelocity(touch, mover);
    }
  }
  const beyond = along - end,
    wasBeyond = wasAlong - end;
  const wasOutside = pointAlong(wasBeyond, wasAcross) >= reach;
  const isTurned = wasOutside
    ? turnToCrossing(beyond, across, wasBeyond, wasAcross, reach, 1)
    : scale(beyond, outwardX) + scale(across, outwardY) < reach >> 1;
  if (!isTurned) pointAlong(beyond, across);
  touch.overlap = reach - scale(beyond, outwardX) - scale(across, outwardY);
  putOn(touch, mover, end, outwardX, outwardY);
  return withVelocity(touch, mover);
}

function withVelocity(touch: Touch, mover: Mover): bool {
  touch.vx = mover.vx - scale(mover.turn, signedFraction(touch.y - mover.y, mover.span));
  touch.vy = mover.vy + scale(mover.turn, signedFraction(touch.x - mover.x, mover.span));
  return touch.overlap > 0;
}

function answer(chunk: Chunk, slot: i32, touch: Touch): void {
  const disc = motionOf(slot),
    surface = surfaceAt(capsuleOf(touch).surface);
  const pullBack = pullAgainst(disc, touch.overlap, touch.nx, touch.ny);
  const closing = towards(touch, disc.vx - touch.vx, disc.vy - touch.vy);
  const deepest = scale(closing, params.lookBack);
  if (
    isBrisk(closing, restingSpeedOn(slot, surface.rests), pullBack) &&
    touch.overlap <= deepest + ROUNDING
  ) {
    const lag = fractionOf(touch.overlap, deepest);
    const arriving = closingAtTouch(closing, lag, 0, pullBack);
    const impulse = rebound(surface, arriving);
    return bounceOff(chunk, slot, touch, max(touch.overlap, carried(impulse, lag)), impulse, arriving);
  }
  const resting = restingOf(slot);
  const arrival = surface.rests ? towards(touch, resting.flightX - touch.vx, resting.flightY - touch.vy) : 0;
  const impulse = respondToFixed(slot, surface, touch.overlap, closing, arrival, 0, pullBack);
  bounceOff(chunk, slot, touch, push, impulse, closing);
}

// Where a disc began the step, on its own side of a periodic edge.

export function fromX(slot: i32, startX: i32): i32 {
  return motionOf(slot).x - nearest(xAxis, motionOf(slot).x - startX);
}

export function fromY(slot: i32, startY: i32): i32 {
  return motionOf(slot).y - nearest(yAxis, motionOf(slot).y - startY);
}

/** For the first mover that the disc has crossed. */
export function carryAlong(slot: i32, fromX: i32, fromY: i32): void {
  const disc = motionOf(slot);
  for (let k = 0; k < world.moverCount; k++) {
    const mover = moverAt(k);
    if (!meetsZone(mover, disc.x, disc.y, fromX, fromY, 0) || passes(slot, mover)) continue;
    const along = lengthwise(mover, disc.x, disc.y),
      across = sideways(mover, disc.x, disc.y),
      wasAlong = lengthwise(poseBefore(mover), fromX, fromY),
      wasAcross = sideways(poseBefore(mover), fromX, fromY),
      slack = traitsOf(slot).radius >> 2;
    const hasCrossed = mover.hollow
      ? magnitude(along, across) < mover.radius !== magnitude(wasAlong, wasAcross) < mover.radius
      : mover.length > 0 &&
        (across ^ wasAcross) < 0 &&
        max(along, wasAlong) + slack >= 0 &&
        min(along, wasAlong) - slack <= mover.length;
    if (!hasCrossed) continue;
    disc.x = place(xAxis, mover.x + scale(wasAlong, mover.directionX) - scale(wasAcross, mover.directionY));
    disc.y = place(yAxis, mover.y + scale(wasAlong, mover.directionY) + scale(wasAcross, mover.directionX));
    return;
  }
}

export function meetMovers(chunk: Chunk, slot: i32, startX: i32, startY: i32): void {
  if (isPinned(slot)) return;
  const touch = touchAt(AT_HAND),
    support = touchAt(SUPPORT);
  support.capsule = support.overlap = 0;
  for (let k = 0; k < world.moverCount; k++) {
    if (
      findMover(touch, slot, moverAt(k), fromX(slot, startX), fromY(slot, startY), 0) &&
      touch.overlap > support.overlap
    )
      copyTouch(support, touch);
  }
  if (!support.capsule) return;
  for (let k = 0; k < world.moverCount; k++) {
    if (
      findMover(touch, slot, moverAt(k), fromX(slot, startX), fromY(slot, startY), 0) &&
      !isHiddenBy(support, touch, traitsOf(slot).radius)
    )
      answer(chunk, slot, touch);
  }
  carryAlong(slot, fromX(slot, startX), fromY(slot, startY));
}
