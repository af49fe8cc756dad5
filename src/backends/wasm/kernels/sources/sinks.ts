// The twin of src/physics/sources/sinks.ts.
import { ONE, scale } from '../arithmetic';
import { nearest } from '../box';
import { fractionOf } from '../hard/look-back';
import { wallAt } from '../hard/response';
import { fourAt, wordAt } from '../memory';
import { Axis, motionOf, params, traitsOf, xAxis, yAxis } from '../world';

const FAR = 1 << 30;

/** Whether a rectangle, which is x0, y0, x1 and y1, comes within `reach` of a place along both axes. */
export function reaches(rectangle: v128, x: i32, y: i32, reach: i32): bool {
  return (
    i32x4.bitmask(i32x4.lt_s(rectangle, i32x4(x + reach + 1, y + reach + 1, x - reach, y - reach))) === 3
  );
}

export function isNearSink(x: i32, y: i32, reach: i32): bool {
  for (let k = 0; k < params.sinkCount; k++)
    if (reaches(fourAt(params.sinks, 4 * k), x, y, reach)) return true;
  return false;
}

// A function has one result, so `endOfPart` leaves the other here. Each thread has its own.
let startOfPart = 0;

function endOfPart(move: i32, low: i32, high: i32): i32 {
  const from = move < 0 ? -high : low,
    to = move < 0 ? -low : high;
  const isMissed = from > abs(move) || to < 0;
  startOfPart = isMissed ? ONE + 1 : from > 0 ? fractionOf(from, abs(move)) : 0;
  return isMissed ? -1 : fractionOf(to, abs(move));
}

function entersSink(x: i32, y: i32, moveX: i32, moveY: i32, until: i32): bool {
  for (let k = 0; k < params.sinkCount; k++) {
    const sink = params.sinks + 16 * k;
    const endAcross = endOfPart(moveX, wordAt(sink, 0) - x, wordAt(sink, 2) - x),
      startAcross = startOfPart;
    const endUp = endOfPart(moveY, wordAt(sink, 1) - y, wordAt(sink, 3) - y);
    if (max(startAcross, startOfPart) <= min(min(endAcross, endUp), until)) return true;
  }
  return false;
}

function untilWall(axis: Axis, side: i32, at: i32, radius: i32, move: i32): i32 {
  const back = axis.period || wallAt(side).open ? -FAR : axis.low + radius - at;
  const ahead = axis.period || wallAt(side + 1).open ? FAR : axis.high - radius - at;
  return endOfPart(move, back, ahead);
}

export function hasMetSink(slot: i32, startX: i32, startY: i32): bool {
  const disc = motionOf(slot),
    radius = traitsOf(slot).radius;
  const moveX = nearest(xAxis, disc.x - startX),
    moveY = nearest(yAxis, disc.y - startY),
    aheadX = scale(disc.vx, params.dt),
    aheadY = scale(disc.vy, params.dt);
  const fromX = disc.x - moveX,
    fromY = disc.y - moveY;
  const sides = fromX === startX && fromY === startY ? 1 : 4;
  const reach = max(max(abs(moveX), abs(moveY)), max(abs(aheadX), abs(aheadY)));
  if (sides === 1 && !isNearSink(disc.x, disc.y, reach)) return false;
  for (let side = 0; side < sides; side++)
    if (entersSink(side & 1 ? startX : fromX, side & 2 ? startY : fromY, moveX, moveY, ONE)) return true;
  if (!params.isInstant) return false;
  const until = min(untilWall(xAxis, 0, disc.x, radius, aheadX), untilWall(yAxis, 2, disc.y, radius, aheadY));
  return until < ONE && entersSink(disc.x, disc.y, aheadX, aheadY, until);
}
