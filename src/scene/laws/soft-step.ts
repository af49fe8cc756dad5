// The stiffness of soft contacts, and the step that follows from it. A contact that lasts a time t has a spring of
// angular frequency pi / t: a hit at speed v goes v t / pi deep, and a load a sinks in by a (t / pi)^2.
import { clamp } from '../../core/arithmetic.js';
import type { Census } from '../../core/discs.js';
import { twoDigitsBelow } from '../../core/portable-math.js';
import { pileLoad } from '../../physics/hard/resting.js';
import { FEW_DISCS } from '../../physics/step-size.js';
import { drivenSpeed, fallingSpeed, surfaceSpeed } from '../activity.js';
import { pressingLoad } from '../forces/step.js';
import type { Tuning } from '../state.js';
import type { LawStep } from './law.js';
import { STEPS_A_CONTACT, stepsAContact } from './soft.js';

/** Where the run chooses both `dt` and `contactTime`. With fewer steps, single bounces miss their restitution by 0.01. */
const STEPS_BY_CHOICE = 12;
/** Above this restitution a contact gets all its steps, since its small errors are no longer lost in the loss. */
const NEARLY_ELASTIC = 0.9;
/** The mean overlap that is aimed at, in diameters. */
const OVERLAP = 0.01;
/** How deep the fastest hit may go, in smallest diameters: among ten discs, and among a hundred or more. */
const [SHALLOWEST_HIT, DEEPEST_HIT] = [0.02, 0.2];
/** Beyond it discs overlap for want of room, which no stiffness mends. */
const JAMMED_PACKING = 0.86;
/** A load that was measured stiffens the contacts at most so many times beyond the one that was foreseen. */
const MOST_STIFFENED = 16;
/** Within this ratio the contact time stays as it is. A pile that is stiffened by more at once is thrown apart. */
const GRADUAL = 1.25;
/** But it is never over so many times too long, or discs would pass through each other. */
const MOST_LAG = 3;
/** A pile swings about twice in so many steps for each of its rows. */
const STEPS_A_ROW = 64;
/** Where no surface moves, a load of over so many times the mean so far is a passing blow, and counts as no more. */
const BLOW = 1.25;

/** The mass for which the stiffness is chosen. Light discs among heavy ones overlap most, so it leans to theirs. */
export function loadedMass({ lightMass, totalMass, count }: Census): number {
  const mean = totalMass / count;
  return Math.sqrt(mean * Math.sqrt(mean * lightMass));
}

const loadOfPile = ({ conditions, setup, census, units }: Tuning): number =>
  pileLoad(conditions, setup.box, census, units.perLength, loadedMass(census));

/**
 * With a `load` that was measured over so many steps. Springs that followed the load of a swinging pile would pump it, so
 * this is a mean over several swings.
 */
export function meanLoad(tuning: Tuning, load: number, steps: number): number {
  if (load === 0) return 0;
  const before = tuning.activity.load || loadOfPile(tuning) || load;
  const weight = steps / (steps + STEPS_A_ROW * Math.sqrt(tuning.activity.count));
  const most = surfaceSpeed(tuning.conditions) > 0 ? Infinity : BLOW * before;
  return before + weight * (Math.min(load, most) - before);
}

function suitableContactTime(tuning: Tuning): number {
  const { units, setup, census, conditions, activity } = tuning;
  const { perLength, perMass } = units;
  const [smallest, mean] = [census.smallestRadius, census.meanRadius].map(
    (radius) => (2 * radius) / perLength,
  );
  const forHit = (depth: number, speed: number): number => (Math.PI * depth) / speed;
  const forLoad = (diameter: number, load: number): number =>
    Math.PI * Math.sqrt((OVERLAP * diameter) / load);

  const count = Math.max(activity.count, census.count);
  const driven = Math.SQRT2 * drivenSpeed(conditions, census.lightest / perMass, activity.stillWalls);
  // A few discs fall and bounce out of step with the reviews, so theirs is the speed that they can reach.
  const falling =
    count <= FEW_DISCS
      ? fallingSpeed(conditions, setup.box.x.size / perLength, setup.box.y.size / perLength)
      : 0;
  const fastest = Math.max(activity.fastest, driven, falling);
  const weight =
    (Math.abs(conditions.gravity[0]) + Math.abs(conditions.gravity[1])) * (census.heaviest / census.lightest);
  const pressing = pressingLoad({ units, census, conditions });
  const forAny = Math.min(
    forHit(clamp((SHALLOWEST_HIT * count) / 10, SHALLOWEST_HIT, DEEPEST_HIT) * smallest, fastest),
    forLoad(smallest, weight + pressing),
  );

  // The mean overlap in a gas is about the agitation over the frequency.
  const foreseen = Math.min(forHit(OVERLAP * mean, activity.agitation), forLoad(mean, loadOfPile(tuning)));
  if (activity.load === 0 || activity.packing > JAMMED_PACKING) return Math.min(forAny, foreseen);
  // With nothing to press them, it is their own springs that hold discs in touch.
  const isDriven = driven + weight + pressing + conditions.forces.length > 0;
  const least = Math.min(forAny, foreseen) / (isDriven ? MOST_STIFFENED : 1);
  return Math.min(forAny, Math.max(least, forLoad(mean, activity.load)));
}

function nextContactTime(tuning: Tuning, steps: number): number {
  const { activity, census, conditions } = tuning;
  const [suitable, present] = [suitableContactTime(tuning), conditions.contactTime];
  if (suitable === Infinity) return present ?? steps * conditions.dt;
  // A contact in progress gains or loses energy by a change, which among few discs would show.
  const tolerated = census.count <= FEW_DISCS ? 4 : GRADUAL;
  if (present && suitable > present / GRADUAL && suitable < tolerated * present) return present;
  const gradual =
    present && activity.load > 0 ? clamp(suitable, present / GRADUAL, present * GRADUAL) : suitable;
  return steps * twoDigitsBelow(Math.min(gradual, MOST_LAG * suitable) / steps);
}

export const softStep: LawStep = {
  choose(tuning) {
    const { setup, conditions, auto } = tuning;
    const steps = stepsAContact(setup.contactsAtOnce);
    const { dt, contactTime: present = 0 } = conditions;
    // A given `dt` that is shorter than it was leaves the stiffness as it is.
    if (!auto.dt) return { dt, contactTime: auto.contactTime ? Math.max(present, steps * dt) : present };
    if (!auto.contactTime) return { dt: present / steps, contactTime: present };
    const isDelicate = steps > STEPS_A_CONTACT || conditions.restitution > NEARLY_ELASTIC;
    const fewest = isDelicate ? steps : STEPS_BY_CHOICE;
    const contactTime = nextContactTime(tuning, fewest);
    return { dt: contactTime / fewest, contactTime };
  },

  // Soft discs move a small part of a radius in a step.
  reach: ({ conditions: { dt, contactTime } }) => Math.min(1, (STEPS_A_CONTACT * dt) / contactTime!) / 2,

  // At their default step it lasts the fastest of them 32 steps.
  skin: (meanDiameter) => meanDiameter / 4,
};
