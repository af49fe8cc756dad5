// The keys of a scene that give forces between discs, and that drive them. docs/forces.md describes them.
import { optional } from 'valibot';
import { LARGEST_ID, LIMITS } from '../../core/limits.js';
import {
  anyNumber,
  fraction,
  keys,
  listOf,
  notNegative,
  numbers,
  positive,
  wholeNumber,
} from '../../core/parse.js';

/** 4 epsilon ((sigma / r)^12 - (sigma / r)^6), shifted to 0 at the cutoff. */
export interface LennardJones {
  epsilon: number;
  /** The default is the mean diameter of the two types, as they are when it is set. */
  sigma?: number;
  /** A length. The default is 2.5 sigma. */
  cutoff?: number;
}

/** It is linear between its points, and 0 beyond the last. A positive value repels. */
export interface ForceTable {
  distance: number[];
  value: number[];
}

/** Bodies that touch are held by `force`, which fades to 0 at a gap of `range`. */
export interface Cohesion {
  force: number;
  /** The default is a tenth of the smallest radius. */
  range?: number;
}

/** What two types may have besides a contact of their own. */
export interface PairForces {
  lennardJones?: LennardJones;
  force?: ForceTable;
  /** The types after a collision, in the order of `types`. */
  become?: [number, number];
  probability?: number;
  /** The least energy along the normal at which they react. */
  minEnergy?: number;
}

export interface Spring {
  stiffness: number;
  /** The default is the sum of the radii. */
  length?: number;
  /** It breaks when it pulls harder. */
  maxForce?: number;
}

export interface Bond extends Spring {
  ids: [number, number];
}

/** Of a fill, whose discs it joins in turn. */
export interface Chain extends Spring {
  discs: number;
}

/** Langevin's: a drag of this `rate`, and noise. */
export interface Thermostat {
  temperature: number;
  rate?: number;
}

export interface Propulsion {
  type: number;
  force: number;
  rotationalDiffusion?: number;
}

const label = wholeNumber(0, LARGEST_ID);

export const cohesionSchema = keys({ force: notNegative, range: optional(positive) });

export const pairForceKeys = {
  lennardJones: optional(
    keys({ epsilon: notNegative, sigma: optional(positive), cutoff: optional(positive) }),
  ),
  force: optional(
    keys({ distance: listOf(notNegative, LIMITS.tablePoints), value: listOf(anyNumber, LIMITS.tablePoints) }),
  ),
  become: optional(numbers<[number, number]>(label, '[type, type]')),
  probability: optional(fraction),
  minEnergy: optional(notNegative),
};

const springKeys = { stiffness: positive, length: optional(notNegative), maxForce: optional(positive) };

export const bondsSchema = listOf(
  keys({ ids: numbers<[number, number]>(label, '[id, id]'), ...springKeys }),
  LIMITS.bonds,
);
export const chainSchema = keys({ discs: wholeNumber(2, LIMITS.bonds), ...springKeys });
export const thermostatSchema = keys({ temperature: notNegative, rate: optional(notNegative) });
export const propulsionSchema = listOf(
  keys({ type: label, force: anyNumber, rotationalDiffusion: optional(notNegative) }),
  LIMITS.propulsion,
);
export const passesSchema = listOf(wholeNumber(0, LIMITS.passedTypes - 1), LIMITS.passedTypes);
