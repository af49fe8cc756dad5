// Every collision as a record, for runs that ask; shaders/lib/hits.wgsl and kernels/hits.ts are the twins.
// Which records come first within a step differs between back ends, so a step's are kept or dropped as a whole.
import { clamp } from '../core/arithmetic.js';
import type { Carried, Slots } from '../core/discs.js';
import { LIMITS } from '../core/limits.js';
import type { Tick } from './clock.js';

/** What a disc has hit. */
export const DISC = 0;
export const OBSTACLE = 1;
export const WALL = 2;

/** The words of a record. `i` is an id. The impulse is `mass` times `change`, and the kind lies above the mass. */
export const HIT = { stepNumber: 0, i: 1, j: 2, x: 3, y: 4, mass: 5, change: 6 } as const;
export const HIT_WORDS = 7;
export const KIND_SHIFT = 24;

export interface HitFilter {
  /** A hit passes if one of its discs has one of these. An empty list passes all. */
  types: number[];
  leastImpulse: number;
}

/** Four for each disc, which is more than a pile has. */
export const mostHitsInStep = (capacity: number): number => clamp(4 * capacity, 2 ** 15, 2 ** 20);

export interface HitRecords {
  words: Int32Array;
  dropped: number;
}

export class HitLog {
  private words = new Int32Array(0);
  private count = 0;
  /** Where the present step's records begin, and how many it has had. */
  private stepStart = 0;
  private inStep = 0;
  private dropped = 0;
  private isFull = false;

  constructor(readonly filter: HitFilter) {}

  /** Takes records that have passed the filter, all of the present step. */
  add(records: ArrayLike<number>, count = records.length / HIT_WORDS): void {
    this.inStep += count;
    if (this.isFull || this.stepStart + this.inStep > LIMITS.hits) return;
    const end = HIT_WORDS * this.count + records.length;
    if (end > this.words.length) {
      const words = new Int32Array(Math.min(2 * end, HIT_WORDS * LIMITS.hits));
      words.set(this.words);
      this.words = words;
    }
    this.words.set(records, HIT_WORDS * this.count);
    this.count = end / HIT_WORDS;
  }

  endStep(mostInStep: number): void {
    this.isFull ||= this.inStep <= mostInStep && this.stepStart + this.inStep > LIMITS.hits;
    if (this.isFull || this.inStep > mostInStep) {
      this.dropped += this.inStep;
      this.count = this.stepStart;
    }
    [this.stepStart, this.inStep] = [this.count, 0];
  }

  /** Takes the records of whole steps, one step after another. */
  addSteps({ words, dropped }: HitRecords): void {
    this.dropped += dropped;
    for (let start = 0, end = 0; start < words.length; start = end) {
      while (end < words.length && words[end + HIT.stepNumber] === words[start + HIT.stepNumber])
        end += HIT_WORDS;
      this.add(words.subarray(start, end));
      this.endStep(Infinity);
    }
  }

  /** All since the last call. */
  take(): HitRecords {
    const records = { words: this.words.slice(0, HIT_WORDS * this.count), dropped: this.dropped };
    [this.count, this.stepStart, this.dropped, this.isFull] = [0, 0, 0, false];
    return records;
  }
}

/** `other` is a slot for a DISC, and otherwise an obstacle's index or a wall's side. Only call it where there are `hits`. */
export function noteHit(
  { discs, carried, tick, hits }: { discs: Slots; carried: Carried; tick: Tick; hits?: HitLog },
  kind: number,
  slot: number,
  other: number,
  x: number,
  y: number,
  mass: number,
  change: number,
): void {
  const { types, leastImpulse } = hits!.filter;
  const [a, b] = [discs.index[slot], discs.index[kind === DISC ? other : slot]];
  const isWanted = types.length === 0 || types.includes(carried.type[a]) || types.includes(carried.type[b]);
  if (!isWanted || mass * change < leastImpulse) return;
  const j = kind === DISC ? carried.id[b] : other;
  hits!.add([tick.stepNumber, carried.id[a], j, x, y, mass | (kind << KIND_SHIFT), change]);
}
