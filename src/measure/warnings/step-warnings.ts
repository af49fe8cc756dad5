// Signs that the step, or the stochastic cell, does not suit the discs.
import { brief } from '../../core/errors.js';
import { roundNumberBelow, twoDigitsBelow } from '../../core/portable-math.js';
import { pileLoad } from '../../physics/hard/resting.js';
import { MOST_COLLISIONS, collisionsPerDiameter } from '../../physics/step-size.js';
import { chooseContactTime, drivenSpeeds } from '../../scene/defaults.js';
import { stepsAContact } from '../../scene/laws/soft.js';
import { isInelastic } from '../../scene/state.js';
import { thermalEnergy, type Scales } from '../measurement.js';
import { packingOf, type Evidence } from './evidence.js';

type Check = (evidence: Evidence) => string | undefined;

/** About 1% of collisions are missed once this share of moves is longer than a radius. */
const FAST_SHARE = 0.01;
/** And a disc that moves this many radii in a step passes through others even head on. */
const TUNNELLING = 2.5;
/** Collisions of one disc in a step, beyond which Z is off by over 1% and a crystal may melt. */
const TOO_MANY_COLLISIONS = 0.9;
/** The share of contacts that may be deep before a pile counts as crushed. */
const DEEP_SHARE = 0.1;
/** The share of the energy that the resting rule may take, and by which cells may thicken a gas. */
const NOTICEABLE = 0.1;

/** A `dt` at which this speed moves a disc half its radius, which leaves room for a faster one. */
export const dtFor = ({ units, census }: Scales, speed: number): number =>
  roundNumberBelow(census.smallestRadius / units.perLength / 2 / (speed / units.perSpeed));

export const fastDiscs: Check = ({ scales, method, params, dt, autoDt, steps, sums, run, state }) => {
  const { units, census } = scales;
  // Stochastic discs have no contacts to miss, but with obstacles.
  if (method === 'stochastic' && !params.obstacles) return;
  // Under "auto" the fastest of the whole run had a step of its own.
  const speed = steps > 0 && !autoDt ? Math.max(run.fastest, state.fastest) : state.fastest;
  const move = (speed / units.perSpeed) * dt * units.perLength;
  if (steps > 0 ? sums.fastMoves === 0n : move <= census.largestRadius) return;
  const areFew =
    method === 'stochastic' ||
    census.count === 1 ||
    Number(sums.fastMoves) <= FAST_SHARE * steps * census.count;
  if (areFew && move <= TUNNELLING * (steps > 0 ? census.smallestRadius : census.largestRadius)) return;
  return (
    `Discs move up to ${brief(move / 2 / census.smallestRadius)} diameters in a step, and can miss ` +
    `${method === 'stochastic' ? 'obstacles' : 'contacts'}: set dt to ${dtFor(scales, Math.max(speed, run.fastest))}.`
  );
};

export const coarseStep: Check = (evidence) => {
  const { scales, method, conditions, params, dt, steps, sums, state } = evidence;
  const { census, units } = scales;
  // A pile's contacts rest on springs, for which there is deep-overlap.
  if (method === 'stochastic' || params.soft || params.discs.restingSpeed > 0) return;
  const thermal =
    Math.sqrt(thermalEnergy(state, BigInt(census.totalMass)) / 2 / census.totalMass) / units.perSpeed;
  const travel = (thermal * dt * units.perLength) / 2 / census.meanRadius;
  // Counting finds a dense corner too. Inelastic discs, though, collide without end in a cluster at any step.
  const counted =
    steps > 0 && !isInelastic(conditions)
      ? (2 * Number(sums.collisions)) / census.count / Math.max(steps, 20)
      : 0;
  const collisions = Math.max(counted, collisionsPerDiameter(packingOf(evidence)) * travel);
  if (collisions <= TOO_MANY_COLLISIONS) return;
  return (
    `The step is too long for the gaps between discs, as each collides ${brief(collisions)} times in one, ` +
    `so the pressure is off and a crystal may melt: set dt to ${twoDigitsBelow((dt * MOST_COLLISIONS) / collisions)}.`
  );
};

/** Soft contacts overlap as deeply as their contact time lets them, whatever the step. */
const softOverlap: Check = ({ scales, conditions, sums, state }) => {
  const { census, units, setup } = scales;
  const share = Number(sums.deepContacts) / Math.max(1, Number(sums.contacts), Number(sums.deepContacts));
  if (share <= DEEP_SHARE / 10) return;
  const speeds = { thermal: 0, fastest: state.fastest / units.perSpeed };
  const suitable = chooseContactTime({ setup, census, perLength: units.perLength }, conditions, speeds);
  const steps = stepsAContact(setup.contactsAtOnce);
  const dt = twoDigitsBelow(Math.min(suitable, conditions.contactTime! / 2) / steps);
  return (
    `${brief(100 * share)}% of contacts overlap by over 6% of a diameter, as their springs are too soft: ` +
    `start again with contactTime ${brief(steps * dt)} and dt ${dt}.`
  );
};

export const deepOverlap: Check = (evidence) => {
  const { scales, conditions, params, dt, sums, steps } = evidence;
  if (params.soft) return softOverlap(evidence);
  const pressed =
    conditions.gravity.some(Boolean) ||
    conditions.forces.length > 0 ||
    params.walls.some((wall) => wall.advance > 0);
  if (!pressed || Number(sums.deepContacts) <= DEEP_SHARE * Math.max(Number(sums.contacts), steps)) return;
  const { census, units, setup } = scales;
  const load = isInelastic(conditions) ? pileLoad(conditions, setup.box, census, units.perLength) : 0;
  const bearable = Math.sqrt((0.004 * census.smallestRadius) / units.perLength / load);
  return (
    `${brief((100 * Number(sums.deepContacts)) / Number(sums.contacts))}% of contacts overlap by over 6% of a diameter, ` +
    `as the discs are pressed too hard for the step: set dt to ${roundNumberBelow(Math.min(dt / 2, bearable))}.`
  );
};

export const restingContacts: Check = ({ scales, method, start, conditions, params, dt, sums, state }) => {
  const { census, units } = scales;
  const hadPairs = method !== 'stochastic' && sums.collisions > 0n;
  if (!hadPairs && sums.wallCollisions === 0n) return;
  // A contact that rests loses the energy with which it would have rebounded. On a surface it rests at half the speed.
  const rebound = (conditions.restitution * params.discs.restingSpeed) / units.perSpeed / (hadPairs ? 1 : 2);
  const square = Math.max(
    start.startingSquare,
    Number(state.energy) / census.totalMass / units.perSpeed ** 2,
    2 * Math.max(...drivenSpeeds(conditions, census.lightest / units.perMass)) ** 2,
  );
  // Discs that are laid at rest have nothing to lose but what their springs give.
  const sag = (rebound * rebound) / 64;
  if (square <= sag || rebound * rebound <= NOTICEABLE * square) return;
  return (
    `Contacts slower than ${brief(params.discs.restingSpeed / units.perSpeed)} come to rest and do not bounce, which takes ` +
    `much of these discs' energy: start with dt ${roundNumberBelow((dt * Math.sqrt(0.01 * square)) / rebound)}.`
  );
};
