// The traced contact of src/physics/hard/response.ts and trace.ts, for four pairs at once. One alone would mostly wait for its
// roots and quotients.
import { Chunk } from '../chunk';
import {
  clamp,
  direction,
  dot,
  fourth,
  gather,
  gatherDifferences,
  geometricMean,
  nearest,
  scale,
  second,
  shareOf,
  shorter,
  third,
  unitX,
  unitY,
} from '../lanes';
import { params, world, xAxis, yAxis } from '../world';
import { partFour } from './part';
import { lastSags, noteBounces, restingSpeeds } from './rest';
import { ROUNDING } from './sag';

function rebound(closing: v128): v128 {
  return i32x4.add(closing, scale(closing, i32x4.splat(params.restitution)));
}

function overSquare(speed: v128, nx: v128, ny: v128): v128 {
  const error = i32x4.add(i32x4.mul(nx, nx), i32x4.mul(ny, ny));
  return i32x4.sub(speed, scale(scale(speed, i32x4.shr_s(error, 2)), i32x4.splat(4)));
}

/** The partner lies at (dx, dy). The reach is at most 2^24, so the chord needs no shift. */
function sinceEntering(speed: v128, hx: v128, hy: v128, dx: v128, dy: v128, reach: v128): v128 {
  const zero = i32x4.splat(0);
  const moved = scale(speed, i32x4.splat(params.dt));
  const past = i32x4.neg(dot(dx, dy, hx, hy));
  const aside = i32x4.min_s(i32x4.abs(dot(dy, i32x4.neg(dx), hx, hy)), reach);
  const chord = geometricMean(i32x4.sub(reach, aside), i32x4.add(reach, aside));
  const since = i32x4.add(past, chord);
  const longest = v128.bitselect(scale(speed, i32x4.splat(params.lookBack)), moved, i32x4.lt_s(past, chord));
  const isNew = v128.and(i32x4.gt_s(chord, zero), i32x4.lt_s(past, moved));
  const isRecent = i32x4.le_s(since, i32x4.add(longest, i32x4.splat(ROUNDING)));
  return v128.and(i32x4.max_s(since, zero), v128.and(isNew, isRecent));
}

/**
 * Answers the pairs of slots i and j that can be traced, among the lanes in `present`. No two of those share a disc.
 * Returns the lanes that overlap and are left.
 */
export function collideTraced(chunk: Chunk, i: v128, j: v128, present: i32): i32 {
  const dx = nearest(xAxis, gatherDifferences(world.motions, j, i));
  const dy = nearest(yAxis, second),
    ux = i32x4.neg(third),
    uy = i32x4.neg(fourth);
  const radiusI = gather(world.motions + world.pitch, i),
    massI = second;
  const reach = i32x4.add(radiusI, gather(world.motions + world.pitch, j)),
    massJ = second;
  const overlapping = present & i32x4.bitmask(shorter(dx, dy, reach));

  const speed = direction(ux, uy);
  const hx = unitX,
    hy = unitY;
  const since = sinceEntering(speed, hx, hy, dx, dy, reach);
  const backX = scale(since, hx);
  const backY = scale(since, hy);
  direction(i32x4.add(dx, backX), i32x4.add(dy, backY));
  const nx = unitX,
    ny = unitY;
  const closing = dot(ux, uy, nx, ny);
  let isBrisk = i32x4.gt_s(closing, i32x4.splat(0));
  if (params.rests) isBrisk = v128.and(isBrisk, i32x4.ge_s(closing, restingSpeeds(lastSags(i), lastSags(j))));
  const lanes = overlapping & i32x4.bitmask(v128.and(isBrisk, i32x4.gt_s(since, i32x4.splat(0))));

  const depth = i32x4.max_s(i32x4.splat(0), dot(backX, backY, nx, ny));
  if (params.rests) noteBounces(i, j, lanes, depth);
  const push = clamp(rebound(depth), 0, min(xAxis.size, yAxis.size));
  const impulse = rebound(overSquare(closing, nx, ny));
  partFour(
    chunk,
    i,
    j,
    lanes,
    massI,
    massJ,
    reach,
    shareOf(push, massJ, massI),
    shareOf(push, massI, massJ),
    impulse,
    nx,
    ny,
  );
  return overlapping & ~lanes;
}
