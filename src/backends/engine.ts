// What the one Simulation asks of a back end. Everything here is in whole-number units.
import type { Census, Discs } from '../core/discs.js';
import { leastCrowded, planSampling, planSearch, type GridPlan, type Placed } from '../core/grid-plan.js';
import type { BackendName, Method } from '../core/methods.js';
import type { ObstacleImpulses, Totals } from '../core/tally.js';
import type { Bins, FieldSums, SpeedBins } from '../measure/bins.js';
import type { Clock } from '../physics/clock.js';
import type { HitFilter, HitRecords } from '../physics/hits.js';
import { PASSING, surfaceBetween, type Setup, type StepParameters } from '../physics/parameters.js';
import type { Population, Progress } from '../physics/sources/exchange.js';
import type { Alarm } from './alarm.js';

/**
 * Where pairs have forces at a distance, every method fills a neighbour list, and both the forces and the contacts are
 * taken from that. The grid's has no skin, and so lasts one step. That of brute force also has one cell for all discs.
 */
export interface Listing {
  /** Beyond the radii and the skin. */
  reach: number;
  isOneCell: boolean;
  /** Where all discs have one type, and will keep it. */
  soleType?: number;
}

/** Whether contacts are looked for. Discs that only act at a distance have none. */
export const mayTouch = (listing: Listing | undefined, params: StepParameters): boolean =>
  listing?.soleType === undefined || surfaceBetween(params, listing.soleType, listing.soleType) !== PASSING;

/** The discs that a back end is loaded with, at the start and whenever it needs more room. */
export interface Load {
  /** With their hidden columns. */
  discs: Discs;
  setup: Setup;
  census: Census;
  /** Room for discs. One that leaves frees none until the next load. */
  capacity: number;
  /** Only in a run whose discs may come and go. */
  progress?: Progress;
  /** Only under a law that has them: the rows of physics/soft/springs.ts. */
  springs?: Int32Array;
  /** The one that the back end runs, which is "neighbors" where there is a `listing`. */
  method: Method;
  listing?: Listing;
  /** The words of physics/forces/bonds.ts, which a back end copies. */
  bonds?: Int32Array<ArrayBuffer>;
}

export interface EngineStart extends Load {
  clock: Clock;
  params: StepParameters;
  /** Only in a run that reports its hits. */
  hitFilter?: HitFilter;
}

/** Discs by id, which rise in each part. Those to `update` and to `add` have every column, the hidden ones too. */
export interface Edit {
  remove?: Uint32Array;
  update?: Discs;
  add?: Discs;
}

/** A pair as one number, from its discs' places in the order of ids. Sorting these numbers sorts the pairs. */
export const INDICES = 2 ** 24;
export const packPair = (a: number, b: number): number => Math.min(a, b) * INDICES + Math.max(a, b);

export interface Positions {
  x: Int32Array;
  y: Int32Array;
}

/** From x and y for each slot, and each slot's place in the order of ids. */
export function positionsByRank(words: Int32Array, ranks: Uint32Array): Positions {
  const [x, y] = [new Int32Array(ranks.length), new Int32Array(ranks.length)];
  ranks.forEach((rank, slot) => ([x[rank], y[rank]] = [words[2 * slot], words[2 * slot + 1]]));
  return { x, y };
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
  /** As of the last step or edit. */
  readonly population: Population;
  /** Whether the alarm has rung. No step is then taken until it is set anew. */
  readonly isHeld: boolean;
  watch(alarm: Alarm): void;
  /** Takes new parameters, which also outdates a neighbour list. */
  configure(params: StepParameters): void;
  /** Takes other discs, and new parameters. The clock, the sums and the hits go on. */
  reload(load: Load, params: StepParameters): Promise<void>;
  /** It ends sooner if the alarm rings. */
  runTo(step: number): Promise<void>;
  read(): Promise<Discs>;
  /** As in a Load. */
  springs(): Promise<Int32Array | undefined>;
  /** Likewise, with those that have broken marked. */
  bonds(): Promise<Int32Array | undefined>;
  /** The discs with these ids, which must rise. Ids that no disc has are left out. */
  pick(ids: Uint32Array): Promise<Discs>;
  /** The caller has checked that the discs to remove and update exist, and that the new ones fit. */
  edit(edit: Edit): Promise<void>;
  takeHits(): Promise<HitRecords>;
  obstacleImpulses(): Promise<ObstacleImpulses>;
  /** In the order of ids: where the discs stood when the neighbour list was built, if there is one. */
  anchors(): Promise<Positions | undefined>;
  /** Sums over all steps so far, and over the discs as they stand. */
  totals(): Promise<{ run: Totals; state: Totals }>;
  /** The overlapping pairs, packed and in any order. */
  pairs(): Promise<Float64Array>;
  /** With a type, these three leave out the discs of all others. */
  countSpeeds(bins: SpeedBins, type?: number): Promise<number[]>;
  countDistances(bins: Bins, type?: number): Promise<number[]>;
  sumFields(x: Bins, y: Bins, type?: number): Promise<FieldSums>;
  destroy(): void;
}

/** The cells that a method sorts these discs into. Brute force has no use for them. */
const planFor = (
  method: Method,
  { box, skin, cellSize }: Setup,
  discs: Placed,
  radii = discs.radius,
): GridPlan =>
  leastCrowded(
    (fold) =>
      method === 'stochastic'
        ? planSampling(box, radii.length, cellSize, fold)
        : planSearch(box, radii, method === 'neighbors' ? skin : 0, fold),
    discs,
  );

/** A radius for each index. Discs that are still to come are taken to be like those that are there, or the largest. */
export function radiiToPlanFor({ discs: { count, radius }, census, capacity, progress }: Load): Int32Array {
  if (!progress) return radius;
  const radii = new Int32Array(capacity).map((_, index) =>
    count > 0 ? radius[index % count] : census.meanRadius,
  );
  radii[capacity - 1] = census.largestRadius;
  return radii;
}

/** A neighbour list has the pairs that are closer than their radii plus this. */
export const listMargin = ({ setup, listing }: Load): number => setup.skin + (listing?.reach ?? 0);

export const planForStart = (start: Load): GridPlan =>
  planFor(
    start.method,
    { ...start.setup, skin: start.listing?.isOneCell ? Infinity : listMargin(start) },
    start.discs,
    radiiToPlanFor(start),
  );

/** By slot, each disc's place in the order of ids. `indexAt` gives a slot's index, of which `used` were given out. */
export function ranksOf(count: number, used: number, indexAt: (slot: number) => number): Uint32Array {
  const ranks = new Uint32Array(count);
  for (let slot = 0; slot < count; slot++) ranks[slot] = indexAt(slot);
  if (used === count) return ranks;
  const before = new Uint32Array(used + 1);
  for (const index of ranks) before[index + 1] = 1;
  for (let index = 1; index < used; index++) before[index] += before[index - 1];
  return ranks.map((index) => before[index]);
}
