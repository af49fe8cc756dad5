// The twin of src/physics/soft/contact.ts, for four contacts at once.
import { ONE } from '../arithmetic';
import { Surface } from '../hard/response';
import { scale, scaleWithBias } from '../lanes';
import { highHalves, lowHalves, zipHigh, zipLow } from '../memory';
import { SOFTNESS, params, tick } from '../world';

const HARDEST = 1 << 26;
const RESTING_DAMPING = ONE / 4;
const RESTING_SLIP_DAMPING = ONE / 16;
const GIVE = 4;

@unmanaged
export class Softness {
  share: i32;
  deepest: i32;
  gain: i32;
  stiffness: i32;
  shallow: i32;
  perStep: i32;
  pressRate: i32;
  shearRate: i32;
  rounding: i32;
  easing: i32;
  leastEased: i32;
  restingSpeed: i32;
}

export const soft = changetype<Softness>(SOFTNESS);

function ditherBy(stride: u32): v128 {
  return i64x2.splat((u32(tick.stepNumber) * stride) >> 10);
}

export function turnDither(): v128 {
  return ditherBy(0xa54ff53b);
}

export function shareDither(): v128 {
  return ditherBy(0x510e527f);
}

function within(value: v128, most: v128): v128 {
  return i32x4.max_s(i32x4.neg(most), i32x4.min_s(value, most));
}

function notNegative(value: v128): v128 {
  return i32x4.max_s(value, i32x4.splat(0));
}

function dampingAt(speed: v128, restingSpeed: v128, given: v128, least: i32): v128 {
  return i32x4.max_s(given, v128.and(i32x4.splat(least), i32x4.lt_s(i32x4.abs(speed), restingSpeed)));
}

/** A word of each of four surfaces. Without interactions they are all the same. */
export function wordOf(surfaces: v128, offset: usize): v128 {
  let four = v128.load32_splat(i32x4.extract_lane(surfaces, 0) + offset);
  if (!params.interactionCount) return four;
  four = v128.load32_lane(i32x4.extract_lane(surfaces, 1) + offset, four, 1);
  four = v128.load32_lane(i32x4.extract_lane(surfaces, 2) + offset, four, 2);
  return v128.load32_lane(i32x4.extract_lane(surfaces, 3) + offset, four, 3);
}

function nextPress(before: v128, full: v128, pressed: v128, sheared: v128, dither: v128): v128 {
  const earned = notNegative(i32x4.add(before, pressed));
  const unexplained = i32x4.sub(full, earned);
  const tolerance = i32x4.add(
    i32x4.add(i32x4.splat(2 * soft.rounding), i32x4.shr_s(earned, 5)),
    i32x4.add(i32x4.shr_s(i32x4.abs(pressed), 3), i32x4.shr_s(i32x4.abs(sheared), 1)),
  );
  const play = i32x4.min_s(before, i32x4.splat(soft.rounding));
  const usual = i32x4.min_s(notNegative(i32x4.sub(full, within(unexplained, play))), i32x4.splat(HARDEST));
  const eases = i32x4.gt_s(unexplained, tolerance);
  if (!v128.any_true(eases)) return usual;
  const eased = scaleWithBias(
    i32x4.add(unexplained, i32x4.splat(soft.leastEased)),
    i32x4.splat(soft.easing),
    dither,
  );
  const moved = i32x4.max_s(i32x4.shl(pressed, 1), i32x4.neg(i32x4.shl(pressed, 2)));
  const added = notNegative(i32x4.sub(eased, moved));
  return v128.bitselect(i32x4.min_s(full, i32x4.add(earned, added)), usual, eases);
}

// A function has one result, so `findForces` leaves the others here. Each thread has its own.
export let tangential = i32x4.splat(0);
export let brake = i32x4.splat(0);
export let isLoaded = i32x4.splat(0);

/** Stretches the springs at four addresses, and returns the normal forces. */
export function findForces(
  surfaces: v128,
  springs: v128,
  isNew: v128,
  overlap: v128,
  closing: v128,
  slip: v128,
  roll: v128,
): v128 {
  const zero = i32x4.splat(0);
  const dither = ditherBy(0xbb67ae85);
  const first = v128.load(i32x4.extract_lane(springs, 0)),
    second = v128.load(i32x4.extract_lane(springs, 1)),
    third = v128.load(i32x4.extract_lane(springs, 2)),
    fourth = v128.load(i32x4.extract_lane(springs, 3));
  // New springs are cleared only here, as several of a batch may share the spare record.
  const shearBefore = v128.andnot(lowHalves(zipLow(first, second), zipLow(third, fourth)), isNew);
  const pressBefore = v128.andnot(lowHalves(zipHigh(first, second), zipHigh(third, fourth)), isNew);

  const depth = i32x4.mul(i32x4.min_s(overlap, i32x4.splat(soft.deepest)), i32x4.splat(soft.gain));
  const full = scale(depth, i32x4.splat(soft.stiffness));
  const pressed = scaleWithBias(closing, i32x4.splat(soft.pressRate), dither);
  const sheared = scaleWithBias(slip, i32x4.splat(soft.shearRate), dither);
  const press = nextPress(pressBefore, full, pressed, sheared, dither);
  isLoaded = i32x4.ge_s(i32x4.shl(press, 1), full);

  const friction = wordOf(surfaces, offsetof<Surface>('friction'));
  const rollingFriction = wordOf(surfaces, offsetof<Surface>('rollingFriction'));
  const restingSpeed = v128.andnot(
    i32x4.splat(soft.restingSpeed),
    i32x4.eq(v128.or(friction, rollingFriction), zero),
  );
  const damping = dampingAt(
    closing,
    restingSpeed,
    wordOf(surfaces, offsetof<Surface>('damping')),
    RESTING_DAMPING,
  );
  const arrived = i32x4.mul(
    i32x4.min_s(notNegative(overlap), i32x4.splat(soft.shallow)),
    i32x4.splat(soft.perStep),
  );
  const sum = i32x4.add(press, scaleWithBias(i32x4.min_s(closing, arrived), damping, dither));
  const push = i32x4.min_s(notNegative(sum), i32x4.splat(HARDEST));
  const pull = v128.and(wordOf(surfaces, offsetof<Surface>('pull')), isLoaded);
  let normal = push;
  if (v128.any_true(pull))
    normal = i32x4.add(push, within(i32x4.shl(i32x4.min_s(sum, zero), 1), scale(i32x4.shl(press, 1), pull)));

  const slipDamping = wordOf(surfaces, offsetof<Surface>('slipDamping'));
  const drag = scaleWithBias(slip, dampingAt(slip, restingSpeed, slipDamping, RESTING_SLIP_DAMPING), dither);
  const grip = scaleWithBias(i32x4.shl(push, 2), friction, dither);
  const stretched = i32x4.add(i32x4.add(shearBefore, sheared), drag);
  tangential = within(stretched, grip);
  const shear = i32x4.sub(within(stretched, i32x4.add(grip, i32x4.splat(GIVE))), drag);

  let rolled = zero;
  if (v128.any_true(rollingFriction)) {
    const before = v128.andnot(highHalves(zipLow(first, second), zipLow(third, fourth)), isNew);
    const hold = scaleWithBias(i32x4.shl(push, 2), rollingFriction, dither);
    const rollingDrag = scaleWithBias(
      roll,
      dampingAt(roll, restingSpeed, slipDamping, RESTING_SLIP_DAMPING),
      dither,
    );
    const turned = i32x4.add(
      i32x4.add(before, scaleWithBias(roll, i32x4.splat(soft.shearRate), dither)),
      rollingDrag,
    );
    brake = within(turned, hold);
    const kept = i32x4.sub(within(turned, i32x4.add(hold, i32x4.splat(GIVE))), rollingDrag);
    rolled = v128.andnot(kept, i32x4.eq(rollingFriction, zero));
  }

  v128.store(i32x4.extract_lane(springs, 0), lowHalves(zipLow(shear, rolled), zipLow(press, press)));
  v128.store(i32x4.extract_lane(springs, 1), highHalves(zipLow(shear, rolled), zipLow(press, press)));
  v128.store(i32x4.extract_lane(springs, 2), lowHalves(zipHigh(shear, rolled), zipHigh(press, press)));
  v128.store(i32x4.extract_lane(springs, 3), highHalves(zipHigh(shear, rolled), zipHigh(press, press)));
  return normal;
}
