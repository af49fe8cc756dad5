// The force between two types as a function of their distance, in the user's units and with portable arithmetic.
import { badInput } from '../../core/errors.js';
import type { Interaction } from '../schema.js';
import type { ForceTable, LennardJones } from './schema.js';

export interface Potential {
  cutoff: number;
  /** A positive one repels. Both go on smoothly beyond the cutoff, where they do not hold. */
  force(distance: number): number;
  energy(distance: number): number;
  /** What discs that start at rest may gain. */
  depth: number;
}

const USUAL_CUTOFF = 2.5;
/** The distances at which a potential is looked at. */
const SAMPLES = 1024;

function lennardJones({ epsilon, sigma, cutoff }: Required<LennardJones>): Potential {
  const sixthAt = (distance: number): number => {
    const square = (sigma / distance) * (sigma / distance);
    return square * square * square;
  };
  const unshifted = (distance: number): number => 4 * epsilon * sixthAt(distance) * (sixthAt(distance) - 1);
  return {
    cutoff,
    force: (distance) => (24 * epsilon * sixthAt(distance) * (2 * sixthAt(distance) - 1)) / distance,
    energy: (distance) => unshifted(distance) - unshifted(cutoff),
    depth: epsilon,
  };
}

/** Before its first point, a table keeps its first value. */
function tabulated({ distance: points, value }: ForceTable): Potential {
  const last = points.length - 1;
  const energies = points.map(() => 0);
  for (let k = last - 1; k >= 0; k--)
    energies[k] = energies[k + 1] + ((value[k] + value[k + 1]) / 2) * (points[k + 1] - points[k]);
  const pointAfter = (distance: number): number => {
    let [low, high] = [0, last];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (points[middle] <= distance) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  const force = (distance: number): number => {
    const k = pointAfter(distance);
    return k === 0
      ? value[0]
      : value[k] + ((value[k - 1] - value[k]) * (points[k] - distance)) / (points[k] - points[k - 1]);
  };
  const energy = (distance: number): number => {
    const k = pointAfter(distance);
    return energies[k] + ((force(distance) + value[k]) / 2) * (points[k] - distance);
  };
  return { cutoff: points[last], force, energy, depth: Math.max(0, -Math.min(energy(0), ...energies)) };
}

function checkTable({ distance, value }: ForceTable, key: string): void {
  if (distance.length < 2)
    throw badInput(`${key}.distance must have at least two points.`, { key: `${key}.distance` });
  if (value.length !== distance.length)
    throw badInput(`${key}.value has ${value.length} values, but ${key}.distance has ${distance.length}.`, {
      key: `${key}.value`,
    });
  const odd = distance.findIndex((at, k) => k > 0 && at <= distance[k - 1]);
  if (odd >= 0)
    throw badInput(`${key}.distance must increase, but ${distance[odd]} follows ${distance[odd - 1]}.`, {
      key: `${key}.distance`,
    });
}

const known = new WeakMap<Interaction, Potential>();

/** By interaction, for those that have one. They have passed `withSigmas`. */
export const potentialsOf = (interactions: Interaction[] = []): (Potential | undefined)[] =>
  interactions.map((interaction, k) => {
    const [{ lennardJones: given, force }, key] = [interaction, `interactions[${k}]`];
    if (known.has(interaction) || !(given || force)) return known.get(interaction);
    if (given && force)
      throw badInput(`${key} has both "lennardJones" and "force": give one of them.`, { key });
    if (force) checkTable(force, `${key}.force`);
    known.set(interaction, force ? tabulated(force) : lennardJones(given as Required<LennardJones>));
    return known.get(interaction);
  });

/** A pair with a force at a distance has no contact as well, unless it asks for one. */
export const collides = ({ collide, lennardJones, force }: Interaction): boolean =>
  collide ?? !(lennardJones || force);

export const lacksSigma = ({ lennardJones }: Interaction): boolean =>
  lennardJones !== undefined && !lennardJones.sigma;

/** With the defaults of Lennard-Jones filled in for good, so that no later change of the discs changes the force. */
export function withSigmas(interactions: Interaction[], diameterOf: (type: number) => number): Interaction[] {
  if (interactions.every(({ lennardJones: given }) => !given || (given.sigma && given.cutoff)))
    return interactions;
  return interactions.map((interaction) => {
    const { types, lennardJones: given } = interaction;
    if (!given) return interaction;
    const {
      epsilon,
      sigma = (diameterOf(types[0]) + diameterOf(types[1])) / 2,
      cutoff = USUAL_CUTOFF * sigma,
    } = given;
    return { ...interaction, lennardJones: { epsilon, sigma, cutoff } };
  });
}

/** What two discs meet that come together with this energy. */
export interface Approach {
  /** The distance at which they turn round. */
  nearest: number;
  /** The greatest force on the way, and the greatest change of it with distance. */
  strongest: number;
  stiffest: number;
}

export function approach({ cutoff, force, energy }: Potential, given: number): Approach {
  const stride = cutoff / SAMPLES;
  let [strongest, stiffest, k] = [0, 0, SAMPLES];
  do {
    const [here, nearer] = [force(k * stride), force((k - 0.5) * stride)];
    strongest = Math.max(strongest, Math.abs(nearer));
    stiffest = Math.max(stiffest, (2 * Math.abs(nearer - here)) / stride);
  } while (energy((k - 0.5) * stride) <= given && --k > 0);
  return { nearest: k * stride, strongest, stiffest };
}
