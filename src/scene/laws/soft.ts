// From `contactTime`, restitution and friction to the whole numbers of soft contacts.
import { ONE } from '../../core/arithmetic.js';
import type { Census } from '../../core/discs.js';
import { badInput, brief, type Warning } from '../../core/errors.js';
import { twoDigitsBelow } from '../../core/portable-math.js';
import type { Contact } from '../../physics/law.js';
import type { Softness, Surface } from '../../physics/parameters.js';
import { HARDEST, ROUGHEST } from '../../physics/soft/contact.js';
import type { Sized } from '../census.js';
import { surveyOf } from '../obstacles.js';
import type { Change, Roughness, Scene } from '../schema.js';
import { userDt } from '../units.js';
import type { LawTuning } from './law.js';

/** The steps that a contact lasts by default, and at least. With fewer, a disc with six contacts is unstable. */
export const STEPS_A_CONTACT = 16;
export const FEWEST_STEPS = 8;

/** The share of an overlap that the longest step turns into parting speed. */
const SPRING = (Math.PI * Math.PI) / (FEWEST_STEPS * FEWEST_STEPS);
/** The tangential spring over the normal one, at which both swing alike. */
const SHEAR = 2 / 7;
/** The share of a speed that damping may take in a step, normal and tangential, before six contacts overshoot. */
const MOST_DAMPING = 0.45;
const MOST_SLIP_DAMPING = 0.08;
/** What the most damping leaves of a speed in a default step. */
const LEAST_RESTITUTION = 0.12;

/** The key of a setting that only soft contacts have, if there is one. */
export function softKeyIn({
  walls = {},
  obstacles = [],
  interactions = [],
  ...change
}: Change): string | undefined {
  const keyIn = (one?: { [Key in keyof Roughness]?: number | null }): string | undefined =>
    one?.friction ? 'friction' : one?.rollingFriction ? 'rollingFriction' : undefined;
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

/** The restitution that a stepped spring really gives, as a mean over when in a step the contact begins. */
function bounce(share: number, damping: number): number {
  const phases = 16;
  let sum = 0;
  for (let phase = 0.5; phase < phases; phase++) {
    let [overlap, closing] = [phase / phases, 1];
    for (; overlap > 0; overlap += closing) {
      const kick = share * (SPRING * share * overlap + damping * Math.min(closing, overlap));
      if (kick <= 0 || closing * closing + overlap < 1e-6) break;
      closing -= kick;
    }
    sum -= closing;
  }
  return sum / phases;
}

const dampings = new Map<string, { damping: number; reached: number }>();

/** By bisection, which needs no logarithm and so is the same on every host. */
function dampingFor(restitution: number, fullShare: number): { damping: number; reached: number } {
  // Shorter steps than these bounce alike.
  const share = Math.max(fullShare, 1 / 64);
  const key = `${restitution} ${share}`;
  if (dampings.size > 1000) dampings.clear();
  if (!dampings.has(key)) {
    let [low, high] = [0, restitution === 1 ? 0 : MOST_DAMPING / Math.max(share, 0.5)];
    for (let k = 0; k < 24; k++) {
      const middle = (low + high) / 2;
      [low, high] = bounce(share, middle) > restitution ? [middle, high] : [low, middle];
    }
    dampings.set(key, { damping: low, reached: bounce(share, low) });
  }
  return dampings.get(key)!;
}

type SoftSurface = Omit<Surface, 'restitution' | 'restingSpeed'>;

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
  softness(dt: number): Softness {
    const share = Math.min(1, dt / this.longest);
    const stiffness = (SPRING * ONE) / this.longest;
    const [gain, perStep] = [Math.ceil(stiffness), Math.floor(ONE / dt)];
    return {
      share: 2 * whole(share / 2),
      ...{
        deepest: Math.min(2 ** 30, Math.floor(HARDEST / stiffness)),
        gain,
        stiffness: whole(stiffness / gain),
      },
      ...{ shallow: Math.floor(2 ** 30 / perStep), perStep },
      shearRate: whole(SHEAR * SPRING * share),
    };
  }

  surface(
    restitution: number,
    { friction = 0, rollingFriction = 0 }: Roughness,
    warnings: Warning[],
  ): SoftSurface {
    const share = this.dt / this.longest;
    const { damping, reached } = dampingFor(restitution, share);
    if (
      reached > Math.max(restitution + 0.02, LEAST_RESTITUTION) &&
      !warnings.some(({ code }) => code === 'soft-restitution')
    ) {
      const message =
        `A restitution of ${restitution} acts as ${brief(reached)}, as a contact lasts too few steps for more damping: ` +
        `set dt to ${twoDigitsBelow(this.contactTime / STEPS_A_CONTACT)}.`;
      warnings.push({ code: 'soft-restitution', message });
    }
    const overshoots = (this.contactsAtOnce * share * (damping + (SPRING * share) / 2)) / 2 > 2;
    if (overshoots && !warnings.some(({ code }) => code === 'unstable-contacts')) {
      const message =
        'A large, light disc can have so many contacts that they overshoot in a step: ' +
        `make it heavier, or set dt to ${twoDigitsBelow(this.contactTime / stepsAContact(this.contactsAtOnce))}.`;
      warnings.push({ code: 'unstable-contacts', message });
    }
    return {
      damping: whole(damping),
      slipDamping: whole(Math.min(damping / 3, MOST_SLIP_DAMPING / share)),
      friction: whole(friction / ROUGHEST),
      rollingFriction: whole(rollingFriction / ROUGHEST),
    };
  }
}

export const soft: LawTuning = {
  parameters({ units, setup }, conditions, { dt, fullDt }, warnings) {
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
        soft: contacts.softness(dt),
        slop: 0,
        perStep: 0,
        springShare: 0,
        lookBack: dt,
        gravityBack: [0, 0],
        ledge: 0,
      },
      surface: (restitution, roughness) => ({
        ...contacts.surface(restitution, roughness, warnings),
        restingSpeed: 0,
      }),
    };
  },
};
