import type { Warning } from '../../core/errors.js';
import type { SumName, Totals } from '../../core/tally.js';
import type { Clock } from '../../physics/clock.js';
import type { StepParameters } from '../../physics/parameters.js';
import type { Population } from '../../physics/sources/exchange.js';
import type { Tuning } from '../../scene/state.js';
import { openSize, type Scales } from '../measurement.js';

/** What a warning is judged by. */
export interface Evidence extends Omit<Tuning, keyof Scales> {
  scales: Scales;
  params: StepParameters;
  dt: number;
  clock: Clock;
  /** The steps that are measured, their time, and the sums over them. */
  steps: number;
  duration: number;
  sums: Record<SumName, bigint>;
  /** Sums over the discs as they stand. */
  state: Totals;
  /** The highest speed that is known of, in whole units. */
  fastest: number;
  population: Population;
  mostWaves: number;
  hasStoppedWalls: boolean;
  hasEndedRecord: boolean;
  hasOverlaps: boolean;
}

/** Returns the warning, if there is cause for it. */
export type Check = (evidence: Evidence) => Omit<Warning, 'code'> | undefined;

export function packingOf({ scales, clock }: Evidence): number {
  const [width, height] = openSize(scales, clock);
  return scales.census.area / width / height;
}
