// The step that forces at a distance, a thermostat, propulsion and pistons allow, in the user's units.
import { SIDES } from '../../core/box.js';
import { FEW_DISCS, LONGEST_TRAVEL } from '../../physics/step-size.js';
import type { Tuning } from '../state.js';
import { pistonAcceleration } from './pistons.js';
import { approach, potentialsOf } from './potentials.js';
import { strongestCohesion } from './ranged.js';
import { dragRate } from './stir.js';

/** The angle through which the fastest swing may turn in a step: in a hard meeting of two discs, and of bonds. */
const [MEETING_ANGLE, BOND_ANGLE] = [0.3, 0.2];
/** Steps of few discs are nearly free, and no crowd evens out their errors. */
const SHARE_FOR_FEW = 1 / 4;
/** The energy of a hard meeting, in temperatures. */
const HARD_MEETING = 4;
/** A potential is crossed in at least so many steps. */
const STEPS_ACROSS = 50;
/** Of its speed or its direction, a disc forgets at most this share in a step. */
const MOST_FORGOTTEN = 0.02;
/** Where walls are pushed or discs propelled, a review comes after so many steps at the latest. */
export const DRIVEN_STEPS = 128;

type Scales = Pick<Tuning, 'units' | 'census' | 'conditions'>;

const strongestPropulsion = ({ conditions }: Scales): number =>
  Math.max(0, ...(conditions.propulsion ?? []).map(({ force }) => Math.abs(force)));

/** The acceleration with which the lightest discs may be pressed together by cohesion, propulsion or a wall's pressure. */
export function pressingLoad(scales: Scales): number {
  const { units, census, conditions } = scales;
  const pressure = Math.max(0, ...Object.values(conditions.walls).map((wall) => wall?.pressure ?? 0));
  const force = Math.max(
    strongestCohesion(conditions),
    strongestPropulsion(scales),
    (pressure * 2 * census.meanRadius) / units.perLength,
  );
  return (2 * force * units.perMass) / census.lightest;
}

function potentialsDt({ units, census, conditions, activity }: Tuning): number {
  const mass = census.lightest / units.perMass;
  const temperature = Math.max(
    mass * activity.thermal * activity.thermal,
    conditions.thermostat?.temperature ?? 0,
  );
  const steps = potentialsOf(conditions.interactions).map((potential) => {
    if (!potential) return Infinity;
    const energy =
      potential.depth +
      Math.max(HARD_MEETING * temperature, (mass * activity.fastest * activity.fastest) / 4);
    const { strongest, stiffest } = approach(potential, energy);
    const stride = potential.cutoff / STEPS_ACROSS;
    return Math.min(
      MEETING_ANGLE * Math.sqrt(mass / 2 / stiffest),
      stride * Math.sqrt(mass / energy),
      stride * Math.sqrt(mass / strongest / potential.cutoff),
    );
  });
  return Math.min(...steps);
}

function bondsDt({ units, setup: { bonds }, census }: Tuning): number {
  if (!bonds) return Infinity;
  const mass = census.lightest / units.perMass;
  return Math.min(
    BOND_ANGLE * Math.sqrt(mass / 2 / bonds.stiffness),
    (census.smallestRadius / units.perLength) * Math.sqrt(mass / 8 / bonds.energy),
  );
}

/** What is speeded up until the next review must not then move too far in a step, and a wall must not tremble. */
function drivenDt(tuning: Tuning): number {
  const { units, census, conditions, activity } = tuning;
  const travel = (LONGEST_TRAVEL * 2 * census.smallestRadius) / units.perLength;
  const forGain = (acceleration: number): number => Math.sqrt(travel / acceleration / DRIVEN_STEPS);
  const swimming = (strongestPropulsion(tuning) * units.perMass) / census.lightest;
  const turning = Math.max(0, ...(conditions.propulsion ?? []).map((one) => one.rotationalDiffusion ?? 0));
  return Math.min(
    swimming > 0 ? Math.max(forGain(swimming), (travel * dragRate(tuning)) / swimming / 2) : Infinity,
    ...SIDES.map((side) => forGain(pistonAcceleration(tuning, side))),
    MOST_FORGOTTEN / turning,
    activity.fastest > 0 || swimming > 0 || conditions.thermostat
      ? MOST_FORGOTTEN / dragRate(tuning)
      : Infinity,
  );
}

/** What potentials and bonds allow. */
export const springsDt = (tuning: Tuning): number => Math.min(potentialsDt(tuning), bondsDt(tuning));

/** Infinite in a scene that has none of these. */
export const forcesDt = (tuning: Tuning): number =>
  Math.min((tuning.census.count <= FEW_DISCS ? SHARE_FOR_FEW : 1) * springsDt(tuning), drivenDt(tuning));
