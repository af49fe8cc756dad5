// What the one Simulation asks of a back end. Everything here is in whole-number units.
import type { Box } from './box.js';
import type { Clock } from './clock.js';
import type { Discs } from './discs.js';
import { leastCrowded, planSampling, planSearch, type GridPlan, type Placed } from './grid-plan.js';
import type { StepParameters } from './parameters.js';
import type { Totals } from './tally.js';

export const METHODS = ['brute', 'grid', 'neighbors', 'stochastic'] as const;
export type Method = (typeof METHODS)[number];

/** "cpu" is the fast path in WebAssembly, and "reference" the plain loops that it is held against. */
export const BACKENDS = ['gpu', 'cpu', 'reference'] as const;
export type BackendName = (typeof BACKENDS)[number];

/** What no event can change. */
export interface Setup {
  box: Box;
  seed: number;
  skin: number;
  /** Of the stochastic method. */
  cellSize: number;
}

export interface EngineStart {
  method: Method;
  setup: Setup;
  discs: Discs;
  clock: Clock;
  params: StepParameters;
}

/** Two indices to a pair, packed so that sorting the numbers sorts the pairs. */
export const INDICES = 2 ** 24;
export const packPair = (a: number, b: number): number => Math.min(a, b) * INDICES + Math.max(a, b);

export interface Bins {
  count: number;
  width: number;
}

export const FIELD_SUMS = ['count', 'mass', 'energy', 'momentumX', 'momentumY'] as const;
/** One sum for each bin, row by row. */
export type FieldSums = Record<(typeof FIELD_SUMS)[number], bigint[]>;

export interface Positions {
  x: Int32Array;
  y: Int32Array;
}

/** Calls never overlap: the Simulation waits for each before it makes the next. */
export interface Engine {
  readonly backend: BackendName;
  /** Null on a GPU. */
  readonly threads: number | null;
  /** Where the run stands. */
  readonly clock: Clock;
  /** The most waves that the contacts of one step have needed, where a back end has waves. */
  readonly mostWaves: number;
  /** Takes new parameters, which also outdates a neighbour list. */
  configure(params: StepParameters): void;
  runTo(step: number): Promise<void>;
  read(): Promise<Discs>;
  /** By index: the stamp of each disc's last collision. */
  lastHits(): Promise<Uint32Array>;
  /** By index: where the discs stood when the neighbour list was built, if there is one. */
  anchors(): Promise<Positions | undefined>;
  /** Sums over all steps so far, and over the discs as they stand. */
  totals(): Promise<{ run: Totals; state: Totals }>;
  /** The overlapping pairs, packed and in any order. */
  pairs(): Promise<Float64Array>;
  countSpeeds(bins: Bins): Promise<number[]>;
  countDistances(bins: Bins): Promise<number[]>;
  sumFields(x: Bins, y: Bins): Promise<FieldSums>;
  destroy(): void;
}

/** The method that finds the overlapping pairs for another. The stochastic one never looks for them. */
export const exactMethodFor = (method: Method): Method => (method === 'stochastic' ? 'grid' : method);

/** The cells that a method sorts its discs into. Brute force has no use for them. */
export const planFor = (method: Method, { box, skin, cellSize }: Setup, discs: Placed): GridPlan =>
  leastCrowded(
    (fold) =>
      method === 'stochastic'
        ? planSampling(box, discs.radius.length, cellSize, fold)
        : planSearch(box, discs.radius, method === 'neighbors' ? skin : 0, fold),
    discs,
  );
