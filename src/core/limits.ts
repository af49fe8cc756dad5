// docs/limits.md explains these to users.
import { grouped, tooLarge, type JostleError } from './errors.js';

export const LIMITS = {
  /** Two indices then fit one double, which is how pairs are read back. */
  discs: 2 ** 24,
  /** Contacts in a step, or entries of a neighbour list. A pile of the most discs has three quarters of it. */
  pairs: 2 ** 26,
  /** Beyond it one step of brute force takes hours on a CPU. */
  bruteDiscs: 2 ** 21,
  /** Discs in one stochastic cell, which is two billion pairs in a step. */
  cellDiscs: 2 ** 16,
  /** Pairs in the same cell of a pair correlation. Only a clump has so many, and they take a CPU minutes. */
  clumpPairs: 2 ** 32,
  obstacles: 2 ** 18,
  /** Circles and segments of the obstacles that move or hold discs inside. Every disc tests each. */
  movers: 256,
  /** Different settings among the obstacles and interactions, such as a restitution of their own. */
  surfaces: 64,
  emitters: 60,
  sinks: 64,
  interactions: 64,
  /** Of an interaction's table of forces. */
  tablePoints: 4096,
  /** Their words then fit WebGPU's default limits. */
  bonds: 2 ** 22,
  /** With forces at a distance, one step of brute force cannot be cut into slices. */
  bruteRangedDiscs: 2 ** 16,
  propulsion: 16,
  /** The types that an obstacle lets through are the bits of one word. */
  passedTypes: 32,
  /** New discs in one step, from each inflow and from all emitters together. */
  births: 4096,
  /** Kept between two calls of `hits()`. */
  hits: 2 ** 22,
  /** In the filter of hits. */
  hitTypes: 16,
  /** Every disc tests every force. */
  forces: 32,
  /** Of a histogram, or of a field over both axes. */
  bins: 2 ** 20,
  /** Of heaviest to lightest, and the largest whole-number mass. */
  massRatio: 2 ** 20,
  /** In a scene, and in the record of a run. */
  events: 2 ** 20,
  /** Of the CPU back end. */
  threads: 64,
  /** Steps stay exact in a double. */
  step: 2 ** 52,
} as const;

/** Of the movers, with their images across periodic edges. */
export const MOST_MOVER_IMAGES = 16 * LIMITS.movers;
export const LARGEST_ID = 2 ** 32 - 1;

/** In units of length. Half of 2^30, so that an obstacle's periodic images fit 32 bits too. */
export const LONGEST_SIDE = 2 ** 29;
export const LARGEST_RADIUS = 2 ** 23;
export const SMALLEST_RADIUS = 8;
/** Keeps the square of a neighbour's distance under 2^53. */
export const WIDEST_SKIN = 2 ** 25;

export const tooManyPairs = (most: number): JostleError =>
  tooLarge(
    `More than ${grouped(most)} pairs of discs overlap or are neighbours, which is the most that fit: ` +
      'spread the discs out, or lower neighbors.skin.',
  );

export const tooClumped = (): JostleError =>
  tooLarge(
    `The discs lie so close that the pair correlation would measure over ${grouped(LIMITS.clumpPairs)} pairs, ` +
      'which is the limit: spread them out, or pass pairCorrelation() a lower max.',
  );

export const tooCrowded = (): JostleError =>
  tooLarge(
    `A stochastic cell holds more than ${grouped(LIMITS.cellDiscs)} discs, which is the limit: ` +
      'spread the discs out, or lower stochastic.cellSize.',
  );
