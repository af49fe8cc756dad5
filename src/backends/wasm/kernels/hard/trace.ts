// The traced contact of src/physics/hard/response.ts and trace.ts, for four pairs at once. One alone would mostly wait for its
// roots and quotients.
import { FASTEST, ONE } from '../arithmetic';
import { Chunk, addProduct } from '../chunk';
import {
  clamp,
  column,
  direction,
  ditheredShare,
  dot,
  geometricMean,
  nearest,
  scale,
  shareOf,
  shorter,
  unitX,
  unitY,
  wrap,
} from '../lanes';
import { highHalves, lowHalves, setWord, zipHigh, zipLow } from '../memory';
import { Axis, motionOf, params, tick, traitsOf, world, xAxis, yAxis } from '../world';

export const ROUNDING = 2;

function place(axis: Axis, positions: v128): v128 {
  return clamp(wrap(axis, positions, 0, axis.size - 1), axis.low, axis.high - 1);
}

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

/** Pushes four discs along the normal and changes their velocities, in the lanes that are set. */
function answer(slots: v128, lanes: i32, push: v128, nx: v128, ny: v128, changeX: v128, changeY: v128): void {
  const motions = world.motions;
  const x = place(xAxis, i32x4.add(column(motions, slots, 0), scale(push, nx)));
  const y = place(yAxis, i32x4.add(column(motions, slots, 1), scale(push, ny)));
  const vx = clamp(i32x4.add(column(motions, slots, 2), changeX), -FASTEST, FASTEST);
  const vy = clamp(i32x4.add(column(motions, slots, 3), changeY), -FASTEST, FASTEST);
  if (lanes & 1) setMotion(i32x4.extract_lane(slots, 0), lowHalves(zipLow(x, y), zipLow(vx, vy)));
  if (lanes & 2) setMotion(i32x4.extract_lane(slots, 1), highHalves(zipLow(x, y), zipLow(vx, vy)));
  if (lanes & 4) setMotion(i32x4.extract_lane(slots, 2), lowHalves(zipHigh(x, y), zipHigh(vx, vy)));
  if (lanes & 8) setMotion(i32x4.extract_lane(slots, 3), highHalves(zipHigh(x, y), zipHigh(vx, vy)));
}

function setMotion(slot: i32, motion: v128): void {
  v128.store(changetype<usize>(motionOf(slot)), motion);
  setWord(world.lastHit, traitsOf(slot).index, tick.stepNumber);
}

/**
 * Answers the pairs of slots i and j that can be traced, among the lanes in `present`. No two of those share a disc.
 * Returns the lanes that overlap and are left.
 */
export function collideTraced(chunk: Chunk, i: v128, j: v128, present: i32): i32 {
  const motions = world.motions;
  const traits = motions + world.pitch;
  const dx = nearest(xAxis, i32x4.sub(column(motions, j, 0), column(motions, i, 0)));
  const dy = nearest(yAxis, i32x4.sub(column(motions, j, 1), column(motions, i, 1)));
  const ux = i32x4.sub(column(motions, i, 2), column(motions, j, 2));
  const uy = i32x4.sub(column(motions, i, 3), column(motions, j, 3));
  const reach = i32x4.add(column(traits, i, 0), column(traits, j, 0));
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
  const isClosing = i32x4.gt_s(closing, i32x4.splat(0));
  const lanes = overlapping & i32x4.bitmask(v128.and(isClosing, i32x4.gt_s(since, i32x4.splat(0))));

  const push = clamp(rebound(dot(backX, backY, nx, ny)), 0, min(xAxis.size, yAxis.size));
  const impulse = rebound(overSquare(closing, nx, ny));
  const massI = column(traits, i, 1);
  const massJ = column(traits, j, 1);
  const half = i32x4.shr_u(i32x4.add(impulse, i32x4.splat(i32(tick.dither >= ONE >> 1))), 1);
  const changeX = i32x4.shl(scale(half, nx), 1);
  const changeY = i32x4.shl(scale(half, ny), 1);
  const shareX = ditheredShare(changeX, massJ, massI, tick.dither);
  const shareY = ditheredShare(changeY, massJ, massI, tick.dither);
  answer(i, lanes, i32x4.neg(shareOf(push, massJ, massI)), nx, ny, i32x4.neg(shareX), i32x4.neg(shareY));
  answer(
    j,
    lanes,
    shareOf(push, massI, massJ),
    nx,
    ny,
    i32x4.sub(changeX, shareX),
    i32x4.sub(changeY, shareY),
  );

  const lighter = i32x4.min_s(massI, massJ);
  const share = shareOf(impulse, i32x4.max_s(massI, massJ), lighter);
  // The products of a lane that is not answered are made 0.
  const answered = i32x4.ne(v128.and(i32x4.splat(lanes), i32x4(1, 2, 4, 8)), i32x4.splat(0));
  const low = i64x2.extmul_low_i32x4_u(v128.and(lighter, answered), share);
  const high = i64x2.extmul_high_i32x4_u(v128.and(lighter, answered), share);
  let virial = addProduct(chunk.virial, i64x2.extract_lane(low, 0), i32x4.extract_lane(reach, 0));
  virial = addProduct(virial, i64x2.extract_lane(low, 1), i32x4.extract_lane(reach, 1));
  virial = addProduct(virial, i64x2.extract_lane(high, 0), i32x4.extract_lane(reach, 2));
  chunk.virial = addProduct(virial, i64x2.extract_lane(high, 1), i32x4.extract_lane(reach, 3));
  chunk.collisions += popcnt(lanes);
  return overlapping & ~lanes;
}
