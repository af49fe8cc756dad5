// From `contactTime`, restitution and friction to the whole numbers of soft contacts.
import { ONE, clamp, limitSpeed } from '../../core/arithmetic.js';
import type { Census } from '../../core/discs.js';
import { badInput, brief, type Warning } from '../../core/errors.js';
import { cosineOfTurns, twoDigitsBelow } from '../../core/portable-math.js';
import type { Contact } from '../../physics/law.js';
import type { Softness, Surface } from '../../physics/parameters.js';
import { HARDEST, ROUGHEST } from '../../physics/soft/contact.js';
import { accelerationOf } from '../activity.js';
import type { Sized } from '../census.js';
import { surveyOf } from '../obstacles.js';
import type { Change, Conditions, Roughness, Scene } from '../schema.js';
import { userDt } from '../units.js';
import type { LawTuning, Scales } from './law.js';

/** The steps that a contact lasts by default, and at least. With fewer, a disc with six contacts is unstable. */
export const STEPS_A_CONTACT = 16;
export const FEWEST_STEPS = 8;

/** The tangential spring over the normal one, at which both swing alike. */
const SHEAR = 2 / 7;
/** The share of a speed that damping may take in a step, normal and tangential, before six contacts overshoot. */
const MOST_DAMPING = 0.45;
const MOST_SLIP_DAMPING = 0.08;
/** In units of length: how far the rounding of two places can move an overlap. */
const ROUNDING = 3;

/** The key of a setting that only soft contacts have, if there is one. */
export function softKeyIn({
  walls = {},
  obstacles = [],
  interactions = [],
  ...change
}: Change): string | undefined {
  const keyIn = (one?: { [Key in keyof Roughness]?: Roughness[Key] | null }): string | undefined =>
    one?.friction
      ? 'friction'
      : one?.rollingFriction
        ? 'rollingFriction'
        : one?.cohesion?.force
          ? 'cohesion'
          : undefined;
  if (change.contactTime !== undefined) return 'contactTime';
  return keyIn([change, ...Object.values(walls), ...obstacles, ...interactions].find(keyIn));
}

export function contactOf(scene: Scene): Contact {
  const key = [scene, ...(scene.events ?? []).map(({ set }) => set)].map(softKeyIn).find(Boolean);
  if (key && scene.contact === 'hard')
    throw badInput(`${key} needs soft contacts: leave out "contact": "hard".`);
  return key ? 'soft' : (scene.contact ?? 'hard');
}

/** What one of equal discs can bear in a contact of the usual steps: see `mostContactsAtOnce`. */
const USUAL_CONTACTS = 6.5;

/**
 * The most contacts that a disc has room for, each counted by the share of its kick that the disc takes. They all act at
 * once, so a large, light disc needs shorter steps than the others.
 */
export function mostContactsAtOnce({ radius, mass, pinned }: Sized, census: Census): number {
  const meanMass = census.totalMass / census.count;
  const hasPins = Array.from(pinned ?? []).includes(1);
  let most = 0;
  for (let i = 0; i < radius.length; i++) {
    const room = Math.min(census.count - 1, Math.PI * (1 + radius[i] / census.meanRadius));
    // Against a pinned disc it takes the whole kick. A heavy one is taken to meet few of those.
    const share = hasPins && mass[i] < 2 * meanMass ? 1 : meanMass / (meanMass + mass[i]);
    if (!pinned?.[i]) most = Math.max(most, room * share);
  }
  return Math.max(USUAL_CONTACTS, most);
}

/** Those of a contact by default. */
export const stepsAContact = (contactsAtOnce = USUAL_CONTACTS): number =>
  Math.floor((STEPS_A_CONTACT * contactsAtOnce) / USUAL_CONTACTS);

/**
 * The share of an overlap that the longest step turns into parting speed, for steps of this `share` of it. Stepped, such
 * a spring swings back in exactly the contact time, so an elastic bounce is exact wherever in a step it begins.
 */
const springFor = (share: number): number =>
  (2 - 2 * cosineOfTurns(share / (2 * FEWEST_STEPS))) / (share * share);

type Loss = Pick<Surface, 'damping' | 'pull'>;

/** The restitution that a stepped spring really gives, as a mean over when in a step the contact begins. */
function bounce(share: number, { damping, pull }: Loss): number {
  const [phases, spring] = [16, springFor(share) * share];
  let sum = 0;
  for (let phase = 0.5; phase < phases; phase++) {
    let [overlap, closing] = [phase / phases, 1];
    for (; overlap > 0 && closing * closing + overlap * overlap > 1e-8; overlap += closing) {
      const force = spring * overlap + damping * Math.min(closing, overlap);
      closing -= share * (force < 0 ? Math.max(2 * force, -2 * pull * spring * overlap) : force);
    }
    sum -= closing;
  }
  return sum / phases;
}

const losses = new Map<string, Loss>();

/** By bisection, which needs no logarithm and so is the same on every host. */
function lossFor(restitution: number, fullShare: number): Loss {
  // Shorter steps than these bounce alike.
  const share = Math.max(fullShare, 1 / 64);
  const key = `${restitution} ${share}`;
  if (losses.size > 1000) losses.clear();
  if (!losses.has(key)) {
    // Up to 1 the damping grows to its most, and beyond that it may pull.
    const lossAt = (amount: number): Loss => ({
      damping: (Math.min(amount, 1) * MOST_DAMPING) / Math.max(share, 0.5),
      pull: Math.max(0, amount - 1),
    });
    let [low, high] = [0, restitution === 1 ? 0 : 2];
    for (let k = 0; k < 24; k++) {
      const middle = (low + high) / 2;
      [low, high] =
        bounce(share, lossAt(middle)) > Math.max(restitution, 2e-4) ? [middle, high] : [low, middle];
    }
    losses.set(key, lossAt(low));
  }
  return losses.get(key)!;
}

/**
 * How long an overlap that no approach explains takes to shrink by a factor of e. Under gravity the discs then part too
 * slowly to hop. It does not follow their speeds, which the parting itself would raise.
 */
function easingTime(contactTime: number, diameter: number, acceleration: number): number {
  if (acceleration === 0) return 64 * contactTime;
  return clamp(2 * Math.sqrt(diameter / acceleration), 32 * contactTime, 4096 * contactTime);
}

type SoftSurface = Omit<Surface, 'restitution' | 'rests'>;

const whole = (fraction: number): number => Math.round(fraction * ONE) | 0;

/** The soft contacts of one set of conditions. */
class SoftContacts {
  /** The longest step, in whole units. */
  private readonly longest: number;

  /** `perTime` is whole units of `dt` to one of the user's, and `dt` is in those. */
  constructor(
    private readonly contactTime: number,
    perTime: number,
    private readonly dt: number,
    private readonly contactsAtOnce = USUAL_CONTACTS,
  ) {
    this.longest = (contactTime * perTime) / FEWEST_STEPS;
    if (dt > 1.001 * this.longest) {
      throw badInput(
        `A contactTime of ${brief(contactTime)} is unstable at dt ${brief(dt / perTime)}, as a contact must last ${FEWEST_STEPS} steps: ` +
          `set dt to ${twoDigitsBelow(contactTime / STEPS_A_CONTACT)}, or contactTime to ${brief((STEPS_A_CONTACT * dt) / perTime)}.`,
      );
    }
    if (dt < this.longest / 2 ** 12)
      throw badInput(
        `dt is too short for a contactTime of ${brief(contactTime)}: set it to ${twoDigitsBelow(contactTime / STEPS_A_CONTACT)}.`,
      );
  }

  /** For a step that may be cut short. */
  softness(dt: number, { units, census }: Scales, conditions: Conditions): Softness {
    const share = Math.min(1, dt / this.longest);
    const spring = springFor(this.dt / this.longest);
    const stiffness = (spring * ONE) / this.longest;
    const [gain, perStep] = [Math.ceil(stiffness), Math.floor(ONE / dt)];
    const forceOf = (overlap: number): number => Math.min(HARDEST, Math.ceil(overlap * stiffness));
    const acceleration = accelerationOf(conditions);
    const easing = easingTime(this.contactTime, (2 * census.meanRadius) / units.perLength, acceleration);
    return {
      share: 2 * whole(share / 2),
      deepest: Math.min(2 ** 30, Math.floor(HARDEST / stiffness)),
      gain,
      stiffness: whole(stiffness / gain),
      shallow: Math.floor(2 ** 30 / perStep),
      perStep,
      pressRate: whole(spring * share),
      shearRate: whole(SHEAR * spring * share),
      rounding: forceOf(ROUNDING),
      // A fifth of it goes into parting: see `nextPress`.
      easing: Math.max(1, whole((5 * userDt(units, dt)) / easing)),
      leastEased: forceOf(census.meanRadius / 20),
      // A disc that lands more slowly has fallen by no more than a few times the overlap that its weight makes.
      restingSpeed: limitSpeed(Math.ceil(acceleration * this.contactTime * units.perSpeed)),
    };
  }

  surface(
    restitution: number,
    { friction = 0, rollingFriction = 0 }: Roughness,
    warnings: Warning[],
  ): SoftSurface {
    const share = this.dt / this.longest;
    const { damping, pull } = lossFor(restitution, share);
    const overshoots = (this.contactsAtOnce * share * (damping + (springFor(share) * share) / 2)) / 2 > 2;
    if (overshoots && !warnings.some(({ code }) => code === 'unstable-contacts')) {
      const message =
        'A large, light disc can have so many contacts that they overshoot in a step: ' +
        `make it heavier, or set dt to ${twoDigitsBelow(this.contactTime / stepsAContact(this.contactsAtOnce))}.`;
      warnings.push({ code: 'unstable-contacts', message });
    }
    return {
      damping: whole(damping),
      slipDamping: whole(Math.min(damping / 3, MOST_SLIP_DAMPING / share)),
      pull: whole(pull),
      friction: whole(friction / ROUGHEST),
      rollingFriction: whole(rollingFriction / ROUGHEST),
    };
  }
}

export const soft: LawTuning = {
  parameters(scales, conditions, { dt, fullDt }, warnings) {
    const { units, setup } = scales;
    const faces = [...Object.values(conditions.walls), ...surveyOf(conditions.obstacles).materials];
    if (faces.some((face) => typeof face?.temperature === 'number'))
      throw badInput(
        'A wall or an obstacle with a temperature needs hard contacts: to stir soft ones, let it oscillate.',
      );
    const contacts = new SoftContacts(
      conditions.contactTime!,
      1 / userDt(units, 1),
      fullDt,
      setup.contactsAtOnce,
    );
    return {
      step: {
        soft: contacts.softness(dt, scales, conditions),
        slop: 0,
        ...{ gain: 0, stiffness: 0, fullStiffness: 0, deepestSag: 0, parting: 0 },
        lookBack: dt,
        gravityBack: [0, 0],
        ledge: 0,
      },
      surface: (restitution, roughness) => ({
        ...contacts.surface(restitution, roughness, warnings),
        rests: false,
      }),
    };
  },
};
