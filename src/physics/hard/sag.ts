// Inelastic discs under a load would collide infinitely often as they settle, so a contact that lasts rests on a spring.
// A disc's sag is how far the most loaded of its springs is pressed in. It grows only as fast as bodies move into each
// other, and is gone after a step without contact. So neither a brief collision nor an overlap that was put there loads
// a spring. shaders/contacts/hard/sag.wgsl and kernels/hard/sag.ts are the twins.
import { clamp, scale } from '../../core/arithmetic.js';
import type { StepParameters, Surface } from '../parameters.js';
import type { World } from '../world.js';
import { ROUNDING } from './trace.js';

/** A contact rests below this many times the speed that its discs' springs give in a step. */
const RESTING = 2;
/** A bounce adds its depth, shifted down by so many bits. Bounces in every step thus become a rest. */
const BOUNCE_SHIFT = 4;
/**
 * As a contact opens its sag falls twice as fast, which stills the slow swing of a heavy disc on light ones. But the
 * extra fall in a step is at most the sag shifted down by so many bits, or a pile would chatter from step to step.
 */
const EASING_SHIFT = 8;

/** Before the move, which gravity will speed up by (earlyX, earlyY). */
export function beginResting({ discs }: World, i: number, earlyX: number, earlyY: number): void {
  discs.lastSag![i] = discs.sag![i];
  discs.sag![i] = 0;
  discs.flightX![i] = discs.pinned?.[i] ? 0 : discs.vx[i] + earlyX;
  discs.flightY![i] = discs.pinned?.[i] ? 0 : discs.vy[i] + earlyY;
}

/** As the last step left it, or 0 on a surface where nothing rests. */
export const sagOf = ({ discs }: World, i: number, surface: Surface): number =>
  surface.rests ? discs.lastSag![i] : 0;

export function noteSag({ discs }: World, i: number, sag: number): void {
  if (sag > 0) discs.sag![i] = Math.max(discs.sag![i], sag);
}

/** The closing speed below which a contact rests. */
export const restingSpeed = ({ gain, deepestSag, fullStiffness }: StepParameters, sag: number): number =>
  RESTING * scale(Math.min(sag, deepestSag) * gain, fullStiffness);

/** A spring's force fades to nothing as its contact opens. */
export const damped = (spring: number, closing: number): number => clamp(closing + (spring >> 2), 0, spring);

/** The parting speed that a spring adds. */
export const springImpulse = ({ params, tick }: World, sag: number, closing: number): number =>
  damped(scale(sag * params.gain, params.stiffness, tick.dither), closing);

/** A contact's sag, up to `deepest`, once its bodies have `sunk` further into each other. */
export function sagAfter(sag: number, deepest: number, sunk: number, rests: boolean): number {
  const change =
    sunk < 0
      ? Math.max(2 * sunk, sunk - (sag >> EASING_SHIFT))
      : rests
        ? sunk + ROUNDING
        : (sunk >> BOUNCE_SHIFT) + 1;
  return clamp(sag + change, 0, deepest);
}
