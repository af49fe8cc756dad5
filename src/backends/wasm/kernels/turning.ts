// The twin of src/core/turning.ts.
import { scale } from './arithmetic';
import { traitsOf, turningOf } from './world';

export const EIGHTH_TURN = 3294199;

export function circumferenceOf(slot: i32): i32 {
  return scale(8 * traitsOf(slot).radius, EIGHTH_TURN);
}

export function turnBy(slot: i32, moved: i32): void {
  const whole = circumferenceOf(slot);
  const arc = turningOf(slot).angle + moved;
  turningOf(slot).angle = u32(arc) < u32(whole) ? arc : ((arc % whole) + whole) % whole;
}
