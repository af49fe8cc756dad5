// Signs that a step or a contact time which the user gave does not suit the discs. Each has one cure: to leave it out.
import { brief } from '../../core/errors.js';
import { LAWS } from '../../physics/law.js';
import { collisionsPerDiameter } from '../../physics/step-size.js';
import { springsDt } from '../../scene/forces/step.js';
import { isInelastic } from '../../scene/state.js';
import { thermalEnergy } from '../measurement.js';
import { packingOf, type Check } from './evidence.js';

/** About 1% of collisions are missed once this share of moves is longer than a radius. */
const FAST_SHARE = 0.01;
/** And a disc that moves this many radii in a step passes through others even head on. */
const TUNNELLING = 2.5;
/** Collisions of one disc in a step, beyond which Z is off by over 1% and a crystal may melt. */
const TOO_MANY_COLLISIONS = 0.9;
/** The step of potentials and bonds may be so many times the default, at which a swing still takes six steps. */
const TOO_MANY_TIMES = 3;
/** The share of contacts that may be deep before a pile counts as crushed. */
const DEEP_SHARE = 0.1;

const tooLong = (cause: string): ReturnType<Check> => ({
  message: `${cause}: leave dt out, or set it to "auto".`,
  key: 'dt',
  fix: { dt: 'auto' },
});

export const fastDiscs: Check = ({
  scales: { units, census },
  auto,
  method,
  params,
  dt,
  steps,
  sums,
  state,
  fastest,
}) => {
  // Stochastic discs have no contacts to miss, but with obstacles.
  if (auto.dt || (method === 'stochastic' && !params.obstacles)) return;
  const move = ((steps > 0 ? fastest : state.fastest) / units.perSpeed) * dt * units.perLength;
  if (steps > 0 ? sums.fastMoves === 0n : move <= census.largestRadius) return;
  const areFew =
    method === 'stochastic' ||
    census.count === 1 ||
    Number(sums.fastMoves) <= FAST_SHARE * steps * census.count;
  if (areFew && move <= TUNNELLING * (steps > 0 ? census.smallestRadius : census.largestRadius)) return;
  const missed = method === 'stochastic' ? 'obstacles' : 'contacts';
  return tooLong(
    `Discs move up to ${brief(move / 2 / census.smallestRadius)} diameters in a step, and can miss ${missed}`,
  );
};

export const coarseForces: Check = (evidence) => {
  const times = evidence.auto.dt ? 0 : evidence.dt / springsDt({ ...evidence, ...evidence.scales });
  if (times <= TOO_MANY_TIMES) return;
  return tooLong(
    `The step is ${brief(times)} times as long as the potentials and bonds call for, so the energy will not keep`,
  );
};

export const coarseStep: Check = (evidence) => {
  const { scales, auto, method, conditions, params, dt, steps, sums, state } = evidence;
  const { census, units } = scales;
  // A pile's contacts rest on springs, for which there is deep-overlap.
  if (auto.dt || method === 'stochastic' || params.soft || params.discs.rests) return;
  if (params.ranged?.reach !== undefined && sums.collisions === 0n) return;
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
  return tooLong(
    `The step is too long for the gaps between discs, as each collides ${brief(collisions)} times in one, ` +
      'so the pressure is off and a crystal may melt',
  );
};

export const deepOverlap: Check = ({ scales, auto, conditions, params, sums, steps }) => {
  const [deep, contacts] = [Number(sums.deepContacts), Number(sums.contacts)];
  const cause = `${brief((100 * deep) / Math.max(contacts, deep))}% of contacts overlap by over 6% of a diameter`;
  if (LAWS[scales.setup.contact].hasSprings) {
    if (deep <= (DEEP_SHARE / 10) * Math.max(1, contacts)) return;
    if (!auto.contactTime)
      return {
        message: `${cause}, as their springs are too soft: leave contactTime out.`,
        key: 'contactTime',
      };
    return auto.dt ? undefined : tooLong(`${cause}, as the step allows no stiffer springs`);
  }
  const isPressed =
    conditions.gravity.some(Boolean) ||
    conditions.forces.length > 0 ||
    params.walls.some((wall) => wall.advance > 0);
  if (auto.dt || !isPressed || deep <= DEEP_SHARE * Math.max(contacts, steps)) return;
  return tooLong(`${cause}, as the discs are pressed too hard for the step`);
};
