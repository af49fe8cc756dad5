// Soft, rough contacts, after Cundall and Strack; shaders/contacts/soft/contact.wgsl is the twin.
// A contact reads the discs as they were before any contact, and only adds to their kicks. So no order matters.
import { ONE, clamp, scale } from '../../core/arithmetic.js';
import type { Softness, Surface } from '../parameters.js';
import type { Stretches } from './springs.js';

/** No normal force is greater, so that friction fits 32 bits too. */
export const HARDEST = 2 ** 26;
/** Coefficients of friction are kept as fractions of this. */
export const ROUGHEST = 4;
/** The least damping of a rough contact at rest. A disc that trembled for ever would slip in each light moment. */
const RESTING_DAMPING = ONE / 4;
const RESTING_SLIP_DAMPING = ONE / 16;
/** A spring may keep so much more than friction lets it give. A disc that is just held would else creep by rounding. */
const GIVE = 4;

/**
 * A force is rounded three times on its way to a kick. Each time takes its own dither, as one that had helped to decide
 * the value would round it with a bias. They step by the fractions of the roots of 3, 7 and 11.
 */
export const springDither = (stepNumber: number): number => Math.imul(stepNumber, 0xbb67ae85) >>> 10;
export const turnDither = (stepNumber: number): number => Math.imul(stepNumber, 0xa54ff53b) >>> 10;
export const shareDither = (stepNumber: number): number => Math.imul(stepNumber, 0x510e527f) >>> 10;

const within = (value: number, most: number): number => clamp(value, 0 - most, most);

const dampingAt = (speed: number, restingSpeed: number, given: number, least: number): number =>
  Math.abs(speed) < restingSpeed ? Math.max(given, least) : given;

/** How two bodies meet. Speeds are of the first one's surface against the second's. */
export interface Meeting {
  overlap: number;
  closing: number;
  /** Along the normal turned anticlockwise. */
  slip: number;
  roll: number;
}

/** The forces of one contact, each as the relative speed that it would give in the longest step. */
export class Forces {
  normal = 0;
  tangential = 0;
  /** Against rolling. */
  brake = 0;
  /** Whether most of the overlap is a load, and not one that is being eased. */
  isLoaded = false;

  /** Stretches the springs by one step. */
  of(soft: Softness, surface: Surface, meeting: Meeting, spring: Stretches, dither: number): this {
    const { closing, slip, roll } = meeting;
    const overlap = within(meeting.overlap, soft.deepest);
    const full = scale(overlap * soft.gain, soft.stiffness);
    const [pressed, sheared] = [scale(closing, soft.pressRate, dither), scale(slip, soft.shearRate, dither)];
    spring.press = nextPress(soft, spring.press, full, pressed, sheared, dither);
    this.isLoaded = 2 * spring.press >= full;

    const restingSpeed = surface.friction | surface.rollingFriction ? soft.restingSpeed : 0;
    const damping = dampingAt(closing, restingSpeed, surface.damping, RESTING_DAMPING);
    // A contact that began within the step is damped for that part of it.
    const damped = Math.min(closing, clamp(meeting.overlap, 0, soft.shallow) * soft.perStep);
    const sum = spring.press + scale(damped, damping, dither);
    const push = clamp(sum, 0, HARDEST);
    // A stable step has too little damping to stop a bounce by pushing alone. Held back, the discs creep apart instead.
    const pulls = sum < 0 && this.isLoaded;
    this.normal = pulls ? 0 - Math.min(-2 * sum, scale(2 * spring.press, surface.pull)) : push;

    // Friction limits a spring and its damping together, and the spring gives way to make that so.
    const grip = scale(ROUGHEST * push, surface.friction, dither);
    const drag = scale(
      slip,
      dampingAt(slip, restingSpeed, surface.slipDamping, RESTING_SLIP_DAMPING),
      dither,
    );
    const shear = spring.shear + sheared + drag;
    this.tangential = within(shear, grip);
    spring.shear = within(shear, grip + GIVE) - drag;

    if (surface.rollingFriction === 0) {
      this.brake = spring.roll = 0;
      return this;
    }
    const hold = scale(ROUGHEST * push, surface.rollingFriction, dither);
    const rollingDrag = scale(
      roll,
      dampingAt(roll, restingSpeed, surface.slipDamping, RESTING_SLIP_DAMPING),
      dither,
    );
    const rolled = spring.roll + scale(roll, soft.shearRate, dither) + rollingDrag;
    this.brake = within(rolled, hold);
    spring.roll = within(rolled, hold + GIVE) - rollingDrag;
    return this;
  }
}

/**
 * The force of the normal spring. It is `full`, that of the overlap, wherever the approach explains that: the force
 * `before`, and what this step has `pressed` into it. Any other overlap, as of a disc that was just put there, holds no
 * energy. It is let into the spring no faster than the bodies may part.
 */
export function nextPress(
  soft: Pick<Softness, 'rounding' | 'easing' | 'leastEased'>,
  before: number,
  full: number,
  pressed: number,
  sheared: number,
  dither: number,
): number {
  const earned = Math.max(0, before + pressed);
  const unexplained = full - earned;
  // Besides rounding, a normal that turns and a surface that swerves leave a little that the speeds do not tell.
  const tolerance = 2 * soft.rounding + (earned >> 5) + (Math.abs(pressed) >> 3) + (Math.abs(sheared) >> 1);
  if (unexplained > tolerance) {
    const eased = scale(unexplained + soft.leastEased, soft.easing, dither);
    // It waits while the bodies move, as it would else add to each bounce. They part at a fifth of its rate.
    const moved = pressed < 0 ? -4 * pressed : 2 * pressed;
    return Math.min(full, earned + Math.max(0, eased - moved));
  }
  // Speeds are finer than places, so within rounding they decide. A disc at rest then feels a steady force.
  const play = Math.min(before, soft.rounding);
  return clamp(clamp(earned, full - play, full + play), 0, HARDEST);
}
