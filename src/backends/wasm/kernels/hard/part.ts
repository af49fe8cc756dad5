// The `part` of src/physics/hard/collide.ts, for four plain pairs at once.
import { FASTEST, ONE } from '../arithmetic';
import { Chunk, addProducts } from '../chunk';
import { ditheredShare, laneMask, scale, shareOf } from '../lanes';
import { highHalves, lowHalves, setWord, zipHigh, zipLow } from '../memory';
import { motionOf, tick, traitsOf, world, xAxis, yAxis } from '../world';

/** Adds to a disc's Motion, and keeps it in the box and within the limit of speed. */
function change(slot: i32, by: v128, isHit: i32, period: v128, low: v128, high: v128): void {
  const at = changetype<usize>(motionOf(slot));
  const motion = i32x4.add(v128.load(at), by);
  const raised = i32x4.add(motion, v128.and(period, i32x4.shr_s(motion, 31)));
  const wrapped = i32x4.sub(raised, v128.andnot(period, i32x4.gt_s(period, motion)));
  v128.store(at, i32x4.max_s(low, i32x4.min_s(wrapped, high)));
  if (isHit) setWord(world.lastHit, traitsOf(slot).index, tick.stepNumber);
}

/** Moves four discs and changes their velocities, in the `lanes` that are set. */
function answer(slots: v128, lanes: i32, hit: i32, x: v128, y: v128, vx: v128, vy: v128): void {
  const period = i32x4(xAxis.period, yAxis.period, 0, 0);
  const low = i32x4(xAxis.low, yAxis.low, -FASTEST, -FASTEST);
  const high = i32x4(xAxis.high - 1, yAxis.high - 1, FASTEST, FASTEST);
  if (lanes & 1)
    change(i32x4.extract_lane(slots, 0), lowHalves(zipLow(x, y), zipLow(vx, vy)), hit & 1, period, low, high);
  if (lanes & 2)
    change(
      i32x4.extract_lane(slots, 1),
      highHalves(zipLow(x, y), zipLow(vx, vy)),
      hit & 2,
      period,
      low,
      high,
    );
  if (lanes & 4)
    change(
      i32x4.extract_lane(slots, 2),
      lowHalves(zipHigh(x, y), zipHigh(vx, vy)),
      hit & 4,
      period,
      low,
      high,
    );
  if (lanes & 8)
    change(
      i32x4.extract_lane(slots, 3),
      highHalves(zipHigh(x, y), zipHigh(vx, vy)),
      hit & 8,
      period,
      low,
      high,
    );
}

/** Pushes slots i and j apart along the normal, and shares an impulse between them that is not negative. */
export function partFour(
  chunk: Chunk,
  i: v128,
  j: v128,
  lanes: i32,
  massI: v128,
  massJ: v128,
  reach: v128,
  pushI: v128,
  pushJ: v128,
  impulse: v128,
  nx: v128,
  ny: v128,
): void {
  const half = i32x4.shr_u(i32x4.add(impulse, i32x4.splat(i32(tick.dither >= ONE >> 1))), 1);
  const changeX = i32x4.shl(scale(half, nx), 1);
  const changeY = i32x4.shl(scale(half, ny), 1);
  const shareX = ditheredShare(changeX, massJ, massI, tick.dither);
  const shareY = ditheredShare(changeY, massJ, massI, tick.dither);
  const hit = lanes & i32x4.bitmask(i32x4.gt_s(impulse, i32x4.splat(0)));
  let moveX = scale(pushI, nx);
  let moveY = scale(pushI, ny);
  answer(i, lanes, hit, i32x4.neg(moveX), i32x4.neg(moveY), i32x4.neg(shareX), i32x4.neg(shareY));
  if (v128.any_true(v128.xor(pushI, pushJ))) {
    moveX = scale(pushJ, nx);
    moveY = scale(pushJ, ny);
  }
  answer(j, lanes, hit, moveX, moveY, i32x4.sub(changeX, shareX), i32x4.sub(changeY, shareY));

  const lighter = i32x4.min_s(massI, massJ);
  const share = shareOf(impulse, i32x4.max_s(massI, massJ), lighter);
  chunk.virial = addProducts(chunk.virial, v128.and(share, laneMask(hit)), lighter, reach);
  chunk.collisions += popcnt(hit);
}
