// A contact is traced back to where the bodies first touched, and answered with the normal that they had there.
// One that cannot be traced, as it is resting or too old, is answered where it was found: see response.ts.
// shaders/contacts/hard/trace.wgsl is the twin.
import { Direction, ONE, geometricMean, muldiv, scale } from '../../core/arithmetic.js';
import type { StepParameters } from '../parameters.js';

/** What rounding can add to a length. */
export const ROUNDING = 2;

/** A contact is traced back over at most this many steps: the answer to an earlier one can deepen it beyond one. */
export const STEPS_BACK = 4;

/** How far to shift a length for it to have at most 24 bits. */
const excessBits = (length: number): number => Math.max(0, 8 - Math.clz32(length));

/** part / whole in units of ONE, and at most ONE. Both are positive. */
export function fractionOf(part: number, whole: number): number {
  const shift = excessBits(whole);
  return part >= whole ? ONE : muldiv(ONE, part >> shift, whole >> shift);
}

/** Half the chord of a circle, along a line that passes its centre at a distance of `aside`. 0 if it misses. */
export function halfChord(radius: number, aside: number): number {
  if (aside >= radius || aside <= -radius) return 0;
  const shift = excessBits(radius - 1); // so none for any two discs
  return geometricMean((radius - aside) >> shift, (radius + aside) >> shift) << shift;
}

/**
 * A speed along a normal, over the normal's squared length. Rounding leaves that up to 5e-7 off 1, which would make the
 * energy wander. ONE squared is a multiple of 2^32, so the low 32 bits of the square are all of the error.
 */
export function overSquare(speed: number, nx: number, ny: number): number {
  const error = (Math.imul(nx, nx) + Math.imul(ny, ny)) | 0;
  return speed - scale(scale(speed, error >> 2), 4);
}

/** The straight line along which a disc has come, relative to what it hits. */
export class Path {
  readonly heading = new Direction();
  /** How far back a contact may be traced along it. */
  length = 0;
  /** The part of that which the disc has covered in this step. The rest is where its velocity points back to. */
  moved = 0;

  along({ dt, lookBack }: StepParameters, vx: number, vy: number): this {
    const speed = this.heading.along(vx, vy).length;
    this.length = scale(speed, lookBack);
    this.moved = scale(speed, dt);
    return this;
  }

  /**
   * How far the disc has come since it entered a circle whose centre it has passed by (x, y).
   * 0 if it did not enter on this path.
   */
  sinceEntering(x: number, y: number, radius: number): number {
    const { heading } = this;
    const past = scale(x, heading.x) + scale(y, heading.y);
    const chord = halfChord(radius, scale(y, heading.x) - scale(x, heading.y));
    const since = past + chord;
    // One that was leaving already when the step began has had its collision.
    const isNew = chord > 0 && since > 0 && past < this.moved;
    return isNew && since <= (past < chord ? this.length : this.moved) + ROUNDING ? since : 0;
  }
}

/**
 * The closing speed against a fixed surface at the moment of touching, `lag` of the look-back ago (in units of ONE).
 * `closing` holds for the middle of the step, and the pull adds `late` to it by the end and `pullBack` in a look-back.
 * A bounce at this speed keeps the energy exactly.
 */
export const closingAtTouch = (closing: number, lag: number, late: number, pullBack: number): number =>
  closing + late - scale(pullBack, lag);

/** Whether a disc meets a fixed surface fast enough for the pull to have bent its path but little. */
export const isBrisk = (closing: number, restingSpeed: number, pullBack: number): boolean =>
  closing > 0 && closing >= restingSpeed && closing >> 1 > Math.abs(pullBack);

/** How far a change of velocity has carried a disc, `lag` of the look-back after it. */
export const carried = ({ lookBack }: StepParameters, change: number, lag: number): number =>
  scale(scale(change, lookBack), lag);
