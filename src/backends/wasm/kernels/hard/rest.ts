// The resting contact of src/physics/hard/response.ts and sag.ts, for four pairs at once. A pile has hardly any other.
import { Chunk } from '../chunk';
import {
  column,
  direction,
  dot,
  fourth,
  gather,
  gatherDifferences,
  nearest,
  scale,
  scaleWithBias,
  second,
  shorter,
  third,
  unitX,
  unitY,
} from '../lanes';
import { params, restingOf, tick, world, xAxis, yAxis } from '../world';
import { partFour } from './part';
import { BOUNCE_SHIFT, EASING_SHIFT, RESTING, ROUNDING } from './sag';

export function lastSags(slots: v128): v128 {
  return column(world.motions + world.resting, slots, 1);
}

export function restingSpeeds(sagI: v128, sagJ: v128): v128 {
  const sag = i32x4.min_s(i32x4.max_s(sagI, sagJ), i32x4.splat(params.deepestSag));
  const spring = scale(i32x4.mul(sag, i32x4.splat(params.gain)), i32x4.splat(params.fullStiffness));
  return i32x4.mul(spring, i32x4.splat(RESTING));
}

function sagsAfter(sag: v128, overlap: v128, sunk: v128, pressed: v128): v128 {
  const eased = i32x4.max_s(i32x4.shl(sunk, 1), i32x4.sub(sunk, i32x4.shr_s(sag, EASING_SHIFT)));
  const after = i32x4.add(sag, v128.bitselect(eased, pressed, i32x4.shr_s(sunk, 31)));
  return i32x4.max_s(
    i32x4.splat(0),
    i32x4.min_s(after, i32x4.min_s(overlap, i32x4.splat(params.deepestSag))),
  );
}

function noteSag(slot: i32, sag: i32): void {
  restingOf(slot).sag = max(restingOf(slot).sag, sag);
}

function noteSags(slots: v128, lanes: i32, sags: v128): void {
  if (lanes & 1) noteSag(i32x4.extract_lane(slots, 0), i32x4.extract_lane(sags, 0));
  if (lanes & 2) noteSag(i32x4.extract_lane(slots, 1), i32x4.extract_lane(sags, 1));
  if (lanes & 4) noteSag(i32x4.extract_lane(slots, 2), i32x4.extract_lane(sags, 2));
  if (lanes & 8) noteSag(i32x4.extract_lane(slots, 3), i32x4.extract_lane(sags, 3));
}

/** For bounces that were traced back from this depth. */
export function noteBounces(i: v128, j: v128, lanes: i32, depth: v128): void {
  const sags = sagsAfter(
    i32x4.min_s(lastSags(i), lastSags(j)),
    depth,
    depth,
    i32x4.add(i32x4.shr_s(depth, BOUNCE_SHIFT), i32x4.splat(1)),
  );
  noteSags(i, lanes, sags);
  noteSags(j, lanes, sags);
}

/** Answers the pairs that are slow and already bear a load, as `collideTraced` does those that bounce. */
export function collideResting(chunk: Chunk, i: v128, j: v128, present: i32): i32 {
  const dx = nearest(xAxis, gatherDifferences(world.motions, j, i));
  const dy = nearest(yAxis, second),
    ux = i32x4.neg(third),
    uy = i32x4.neg(fourth);
  gather(world.motions + world.resting, i);
  const sagI = second,
    flightX = third,
    flightY = fourth;
  gather(world.motions + world.resting, j);
  const sagJ = second,
    arrivalX = i32x4.sub(flightX, third),
    arrivalY = i32x4.sub(flightY, fourth);
  const isSlow = i32x4.lt_s(i32x4.add(i32x4.abs(ux), i32x4.abs(uy)), restingSpeeds(sagI, sagJ));
  if (!(present & i32x4.bitmask(isSlow))) return present;

  const zero = i32x4.splat(0);
  const radiusI = gather(world.motions + world.pitch, i),
    massI = second;
  const reach = i32x4.add(radiusI, gather(world.motions + world.pitch, j)),
    massJ = second;
  const overlapping = present & i32x4.bitmask(shorter(dx, dy, reach));
  const overlap = i32x4.sub(reach, direction(dx, dy));
  const nx = unitX,
    ny = unitY;
  const closing = dot(ux, uy, nx, ny);
  const arrival = dot(arrivalX, arrivalY, nx, ny);
  const sunk = scale(arrival, i32x4.splat(params.dt));
  const pressed = i32x4.add(sunk, i32x4.splat(ROUNDING));
  const sag = sagsAfter(i32x4.min_s(sagI, sagJ), overlap, sunk, pressed);
  const isLoaded = v128.and(i32x4.gt_s(sag, zero), i32x4.gt_s(overlap, pressed));
  const isShallow = i32x4.le_s(overlap, i32x4.shr_s(reach, 4));
  const lanes = overlapping & i32x4.bitmask(v128.and(isSlow, v128.and(isLoaded, isShallow)));

  const stretch = i32x4.mul(sag, i32x4.splat(params.gain));
  const spring = scaleWithBias(stretch, i32x4.splat(params.stiffness), i64x2.splat(tick.dither));
  const impulse = i32x4.max_s(zero, i32x4.min_s(i32x4.add(closing, i32x4.shr_s(spring, 2)), spring));
  const push = i32x4.min_s(i32x4.sub(overlap, sag), i32x4.splat(params.parting));
  const half = i32x4.shr_s(i32x4.add(push, i32x4.splat(1)), 1);
  noteSags(i, lanes, sag);
  noteSags(j, lanes, sag);
  partFour(chunk, i, j, lanes, massI, massJ, reach, half, half, impulse, nx, ny);
  return overlapping & ~lanes;
}
