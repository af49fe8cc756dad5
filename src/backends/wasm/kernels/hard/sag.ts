// The twin of src/physics/hard/sag.ts.
import { clamp, scale, scaleWithBias } from '../arithmetic';
import { isPinned, motionOf, params, restingOf, tick } from '../world';

export const ROUNDING = 2;
export const RESTING = 2;
export const BOUNCE_SHIFT = 4;
export const EASING_SHIFT = 8;

export function beginResting(slot: i32, earlyX: i32, earlyY: i32): void {
  const resting = restingOf(slot);
  resting.lastSag = resting.sag;
  resting.sag = 0;
  resting.flightX = isPinned(slot) ? 0 : motionOf(slot).vx + earlyX;
  resting.flightY = isPinned(slot) ? 0 : motionOf(slot).vy + earlyY;
}

export function noteSags(i: i32, j: i32, sag: i32): void {
  restingOf(i).sag = max(restingOf(i).sag, sag);
  restingOf(j).sag = max(restingOf(j).sag, sag);
}

/** Of a pair, whose more loaded disc counts. */
export function restingSpeed(i: i32, j: i32): i32 {
  const sag = min(max(restingOf(i).lastSag, restingOf(j).lastSag), params.deepestSag);
  return RESTING * scale(sag * params.gain, params.fullStiffness);
}

/** Of one disc against a surface, on which it may not `rest` at all. */
export function restingSpeedOn(slot: i32, rests: i32): i32 {
  return rests ? restingSpeed(slot, slot) : 0;
}

export function springImpulse(sag: i32, closing: i32): i32 {
  const spring = scaleWithBias(sag * params.gain, params.stiffness, tick.dither);
  return clamp(closing + (spring >> 2), 0, spring);
}

/** Of a pair, whose less loaded disc counts. */
export function sagAfter(i: i32, j: i32, overlap: i32, sunk: i32, rests: bool): i32 {
  const sag = min(restingOf(i).lastSag, restingOf(j).lastSag);
  const change =
    sunk < 0
      ? max(2 * sunk, sunk - (sag >> EASING_SHIFT))
      : rests
        ? sunk + ROUNDING
        : (sunk >> BOUNCE_SHIFT) + 1;
  return clamp(sag + change, 0, min(overlap, params.deepestSag));
}
