// Chooses the scales between the user's units and whole numbers, and tells when a run has outgrown them. They are round
// numbers where they can be, so that a value typed with a few digits reads back as it was typed.
import { FASTEST, ONE, clamp } from '../core/arithmetic.js';
import { badInput, brief, grouped } from '../core/errors.js';
import { LARGEST_RADIUS, LIMITS, LONGEST_SIDE, SMALLEST_RADIUS } from '../core/limits.js';
import { roundNumberBelow } from '../core/portable-math.js';
import { accelerationOf, drivenSpeed } from './activity.js';
import { rangedKeyIn } from './forces/ranged.js';
import { pressingLoad } from './forces/step.js';
import { TUNINGS } from './laws/index.js';
import { isInelastic, type Tuning } from './state.js';
import { FORCE_STEPS, longestDt, type Range, type Units } from './units.js';

/** The radii and the masses that a run must hold, in the user's units. */
export interface Sizes {
  radius: Range;
  mass: Range;
}

/** Where `dt` chooses itself, a whole one has at least so many, so that a step can be cut short to end on a time. */
const AUTO_WHOLE_DT = 2 ** 10;
/** With fewer units, a radius or a mass is worth a finer scale. */
const FINE = 2 ** 12;
/** Where more discs will come, the scales leave room for larger and heavier ones. */
const RADIUS_HEADROOM = 8;
const MASS_HEADROOM = 100;
/** Discs that are slow for their step get a finer scale, with room for so many times the speed that they need. */
const SPEED_HEADROOM = 8;
/** What gravity and forces add to the speeds in so many steps must fit. */
const STEPS_AHEAD = 64;

function lengthScale(side: number, { least, most }: Range): number {
  const perLength = roundNumberBelow(Math.min(LONGEST_SIDE / side, LARGEST_RADIUS / most));
  if (least * perLength >= SMALLEST_RADIUS) return perLength;
  const beside = LONGEST_SIDE / side < LARGEST_RADIUS / most ? 'this box' : 'the largest disc';
  throw badInput(
    `A radius of ${brief(least)} is too small beside ${beside}: ` +
      `it must be at least ${brief((1.01 * SMALLEST_RADIUS) / perLength)}.`,
    { key: 'radius' },
  );
}

function massScale({ least, most }: Range): number {
  if (most / least > LIMITS.massRatio) {
    throw badInput(
      `The heaviest mass is ${brief(most / least)} times the lightest, ` +
        `and the limit is ${grouped(LIMITS.massRatio)}.`,
      { key: 'mass' },
    );
  }
  const round = roundNumberBelow(LIMITS.massRatio / most);
  // With few units to the lightest disc, it matters more that it has a whole number of them.
  return least * round >= 1024 ? round : roundNumberBelow((LIMITS.massRatio * least) / most) / least;
}

/** For a box whose longer side is `side`. */
export function sizeScales(
  side: number,
  { radius, mass }: Sizes,
  expectsMore: boolean,
): Pick<Units, 'perLength' | 'perMass'> {
  const roomy = ({ least, most }: Range, headroom: number, widest: number): Range => ({
    least,
    most: expectsMore ? clamp(widest * least, most, headroom * most) : most,
  });
  return {
    perLength: lengthScale(side, roomy(radius, RADIUS_HEADROOM, 1000)),
    perMass: massScale(roomy(mass, MASS_HEADROOM, LIMITS.massRatio / FINE)),
  };
}

/** The run's own units if they hold these sizes well, and otherwise others. A whole `dt` stands for what it did. */
export function unitsForSizes({ units, setup: { box } }: Tuning, sizes: Sizes): Units {
  const side = Math.max(box.x.size, box.y.size) / units.perLength;
  const best = sizeScales(side, sizes, true);
  const kept = (present: number, best: number, { least, most }: Range, largest: number): number =>
    most * present <= largest && (least * present >= FINE || present >= best) ? present : best;
  const perLength = kept(units.perLength, best.perLength, sizes.radius, LARGEST_RADIUS);
  const perMass = kept(units.perMass, best.perMass, sizes.mass, LIMITS.massRatio);
  if (perLength === units.perLength && perMass === units.perMass) return units;
  return { ...units, perLength, perMass, perSpeed: units.perSpeed * (perLength / units.perLength) };
}

/** The speed that the whole numbers must hold, with room for what collisions add. */
function topSpeed({ units, census, conditions, activity }: Tuning): number {
  const gained = accelerationOf(conditions) * conditions.dt * STEPS_AHEAD;
  return Math.max(
    4 * (activity.fastest + gained),
    8.1 * drivenSpeed(conditions, census.lightest / units.perMass),
  );
}

/**
 * The least whole `dt` that would do, and the best. The highest speed covers 64 units of length in each of its units, so
 * a larger one holds higher speeds, and a smaller one finer.
 */
function wholeDtsFor(tuning: Tuning): { least: number; best: number } {
  const { units, setup, census, conditions, auto } = tuning;
  const unitsFor = (move: number): number => (move * ONE) / FASTEST;
  const needed = unitsFor(topSpeed(tuning) * conditions.dt * units.perLength);
  // The law's reach does not depend on the velocities, so a state that was written reads back to the last unit.
  const usual = unitsFor(TUNINGS[setup.contact].reach(tuning) * census.smallestRadius);
  const hasSprings =
    conditions.contactTime ||
    rangedKeyIn(tuning) ||
    pressingLoad(tuning) > 0 ||
    (isInelastic(conditions) && accelerationOf(conditions) > 0);
  const wanted = hasSprings || needed === 0 ? usual : Math.min(usual, SPEED_HEADROOM * needed);
  const goal = auto.dt ? Math.max(2 * needed, wanted, AUTO_WHOLE_DT) : Math.max(needed, wanted);
  let best = 1;
  while (best < goal && 2 * best <= longestDt(setup.box)) best *= 2;
  return {
    least: Math.min(best, Math.max(needed, wanted / (hasSprings ? 2 : 4), auto.dt ? AUTO_WHOLE_DT / 4 : 0)),
    best,
  };
}

/** Midway, so that forces on the lightest discs are fine enough, and those on the heaviest fit. */
const forceMassOf = ({ units, census }: Tuning): number =>
  Math.sqrt(census.lightest * census.heaviest) / units.perMass;

/** `whole` is the run's `dt` in its units. */
function holdsForces(tuning: Tuning, whole: number): boolean {
  const { forceMass, wholeDt } = tuning.units;
  if (!forceMass) return !rangedKeyIn(tuning);
  const heavier = forceMassOf(tuning) / forceMass;
  return whole <= FORCE_STEPS * wholeDt && whole >= wholeDt / 8 && heavier <= 4 && heavier >= 1 / 4;
}

/** The run's units with the scale of speeds that suits it best, in which its `dt` is exact. */
export function bestUnits(tuning: Tuning): Units {
  const [{ units }, { dt }, wholeDt] = [tuning, tuning.conditions, wholeDtsFor(tuning).best];
  const forces = (units.forceMass || rangedKeyIn(tuning)) && { forceMass: forceMassOf(tuning) };
  return { ...units, perSpeed: units.perLength * dt * (ONE / wholeDt), dt, wholeDt, ...forces };
}

/** The run's own units if they hold its speeds and its `dt` well, and otherwise the best. */
export function unitsForSpeeds(tuning: Tuning): Units {
  const { units, setup, conditions, auto } = tuning;
  const { least, best } = wholeDtsFor(tuning);
  const whole = (conditions.dt / units.dt) * units.wholeDt;
  const isExact = auto.dt || Number.isInteger(whole);
  const fits = isExact && whole >= least && whole <= Math.min(8 * best, longestDt(setup.box));
  return fits && holdsForces(tuning, whole) ? units : bestUnits(tuning);
}
