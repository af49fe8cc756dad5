// The twin of src/physics/hard/trace.ts: how far back a contact is traced.
import { ONE, geometricMean, muldiv, scale } from '../arithmetic';
import { params } from '../world';

export function fractionOf(part: i32, whole: i32): i32 {
  const shift = max(0, 8 - clz(whole));
  return part >= whole ? ONE : muldiv(ONE, part >> shift, whole >> shift);
}

export function halfChord(radius: i32, aside: i32): i32 {
  if (aside >= radius || aside <= -radius) return 0;
  const shift = max(0, 8 - clz(radius - 1));
  return geometricMean((radius - aside) >> shift, (radius + aside) >> shift) << shift;
}

export function closingAtTouch(closing: i32, lag: i32, late: i32, pullBack: i32): i32 {
  return closing + late - scale(pullBack, lag);
}

export function isBrisk(closing: i32, restingSpeed: i32, pullBack: i32): bool {
  return closing > 0 && closing >= restingSpeed && closing >> 1 > abs(pullBack);
}

export function carried(change: i32, lag: i32): i32 {
  return scale(scale(change, params.lookBack), lag);
}
