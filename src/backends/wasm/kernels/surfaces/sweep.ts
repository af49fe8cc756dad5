// The twin of src/physics/surfaces/sweep.ts.
import { ONE, clamp, scale } from '../arithmetic';
import { place } from '../box';
import { Chunk } from '../chunk';
import { carried, closingAtTouch, fractionOf, halfChord, isBrisk } from '../hard/look-back';
import { rebound, surfaceAt } from '../hard/response';
import { ROUNDING, restingSpeedOn } from '../hard/sag';
import { lateX, lateY, pullAgainst } from '../pull';
import { motionOf, params, traitsOf, xAxis, yAxis } from '../world';
import { Capsule, capsuleAt, cellOfMap, firstIn, lengthwise, passes, sideways } from './map';
import { bounceOff } from './obstacles';
import {
  AT_HAND,
  FIRST,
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
import { lagAtWall, meetWall } from './walls';

const MOST_BOUNCES = 4;

// The path of the disc at hand, and the pull against its first touch. Each thread has its own.
let headingX = 0;
let headingY = 0;
let pathLength = 0;
let moved = 0;
let firstPull = 0;

function sinceEntering(x: i32, y: i32, radius: i32): i32 {
  const past = scale(x, headingX) + scale(y, headingY);
  const chord = halfChord(radius, scale(y, headingX) - scale(x, headingY));
  const since = past + chord;
  const isNew = chord > 0 && since > 0 && past < moved;
  return isNew && since <= (past < chord ? pathLength : moved) + ROUNDING ? since : 0;
}

function traceCapsule(touch: Touch, slot: i32, capsule: Capsule): bool {
  const directionX = capsule.directionX,
    directionY = capsule.directionY,
    length = capsule.length,
    reach = capsule.radius + traitsOf(slot).radius;
  const along = lengthwise(capsule, motionOf(slot).x, motionOf(slot).y),
    across = sideways(capsule, motionOf(slot).x, motionOf(slot).y),
    beyond = along - clamp(along, 0, length);
  if (max(abs(beyond), abs(across)) >= reach + moved || passes(slot, capsule)) return false;
  const overlap = reach - pointAlong(beyond, across);
  if (overlap + moved <= 0) return false;

  const forward = scale(headingX, directionX) + scale(headingY, directionY);
  const crossing = scale(headingY, directionX) - scale(headingX, directionY);
  const side = crossing > 0 ? -1 : 1;
  const depth = reach - side * across;
  const longest = overlap > 0 ? pathLength : moved;
  const deepest = scale(longest, abs(crossing));
  const back = depth > 0 ? scale(longest, fractionOf(depth, deepest)) : 0;
  const met = along - scale(back, forward);
  const end = clamp(met, 0, length);
  let since = 0;
  if (met === end && length > 0) {
    if (back > 0 && depth <= deepest + ROUNDING && depth - reach < scale(moved, abs(crossing))) {
      since = back;
      pointAlong(0, side);
    }
  } else if (beyond !== 0 || length === 0 || overlap > params.ledge) {
    const x = scale(along - end, directionX) - scale(across, directionY),
      y = scale(along - end, directionY) + scale(across, directionX);
    since = sinceEntering(x, y, reach);
    if (since > 0) pointAlong(along - end - scale(since, forward), across - scale(since, crossing));
  }
  putOn(touch, capsule, since > 0 ? end : along - beyond, outwardX, outwardY);
  touch.since = since;
  touch.overlap = overlap;
  return since > 0 || overlap > 0;
}

function survey(slot: i32): i32 {
  const disc = motionOf(slot),
    touch = touchAt(AT_HAND),
    support = touchAt(SUPPORT);
  const cell = cellOfMap(place(xAxis, disc.x), place(yAxis, disc.y));
  let longest = 0;
  support.capsule = support.overlap = 0;
  for (let k = firstIn(cell), end = firstIn(cell + 1); k < end; k++) {
    if (!traceCapsule(touch, slot, capsuleAt(k))) continue;
    const pullBack = touch.since > 0 ? pullAgainst(disc, touch.overlap, touch.nx, touch.ny) : 0;
    const surface = surfaceAt(capsuleAt(k).surface);
    if (
      touch.since > 0 &&
      isBrisk(towards(touch, disc.vx, disc.vy), restingSpeedOn(slot, surface.rests), pullBack)
    ) {
      if (touch.since <= longest) continue;
      copyTouch(touchAt(FIRST), touch);
      firstPull = pullBack;
      longest = touch.since;
    } else if (touch.overlap > support.overlap) copyTouch(support, touch);
  }
  return longest > 0 && !isHiddenBy(support, touchAt(FIRST), traitsOf(slot).radius) ? longest : 0;
}

/** Leaves the disc's SUPPORT. */
export function sweep(chunk: Chunk, slot: i32): void {
  const disc = motionOf(slot),
    first = touchAt(FIRST);
  for (let bounces = 0, left = ONE; ; bounces++) {
    if (xAxis.period) disc.x = place(xAxis, disc.x);
    if (yAxis.period) disc.y = place(yAxis, disc.y);
    const speed = pointAlong(disc.vx, disc.vy);
    const whole = scale(speed, params.lookBack);
    headingX = outwardX;
    headingY = outwardY;
    pathLength = scale(whole, left);
    moved = min(scale(speed, params.dt), pathLength);
    const since = survey(slot);
    if (since === 0 || bounces === MOST_BOUNCES) return;

    const lag = fractionOf(since, whole),
      lagX = lagAtWall(slot, 0),
      lagY = lagAtWall(slot, 1);
    left = min(left, max(lag, max(lagX, lagY)));
    if (lagX > lag || lagY > lag) {
      meetWall(chunk, slot, i32(lagX < lagY));
      continue;
    }
    const closing = closingAtTouch(
      towards(first, disc.vx, disc.vy),
      lag,
      towards(first, lateX, lateY),
      firstPull,
    );
    const impulse = rebound(surfaceAt(capsuleOf(first).surface), closing);
    first.overlap = carried(closing, lag);
    first.vx = first.vy = 0;
    bounceOff(chunk, slot, first, carried(impulse, lag), impulse, closing);
  }
}
