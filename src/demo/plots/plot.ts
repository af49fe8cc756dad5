import type { Measurement } from '../../index.js';
import type { Run } from '../run/run.js';
import type { Wants } from '../run/simulation-proxy.js';
import type { Figure } from '../ui/figure.js';

export interface Plot {
  figure: Figure;
  wants?: Wants;
  /** Called after each measurement. */
  add(run: Run): void;
}

/** Whether a measurement may be averaged with the one at step `before`: not after Undo or a leap of a replay. */
export const follows = ({ step, steps }: Measurement, before: number): boolean =>
  step - steps === before && steps < 500;
