import type { Simulation } from '../../node.js';
import type { Results } from '../gauge.js';
import type { EarlierFile } from './earlier-file.js';

/** Something that a run writes. */
export interface Output {
  path: string;
  /** The steps between its records, if it has more than the one of the last state. */
  every?: number;
  /** Whether it has a record of the state from which the run starts. */
  recordsStart: boolean;
  /** Whether a file of its kind can hold many steps, as a trajectory or a log does. */
  holdsSteps?: boolean;
  /** Before the first step. It may still refuse what the flags ask. */
  check?(simulation: Simulation): Promise<unknown>;
  /** Given a file that ends at the simulation's step, goes on to add to it, or returns why it cannot. */
  continueFile?(file: EarlierFile, simulation: Simulation): Promise<string | void>;
  record(simulation: Simulation): Promise<void>;
  /** Called in place of `record` when the user stops the run in its warm-up. It replaces no file. */
  recordWarmup?(simulation: Simulation): Promise<void>;
  /** Adds what only it has measured to the results of the run. */
  addTo?(results: Results): void;
  /** Finishes its file with the records so far, also after the run has failed. */
  close?(): void | Promise<void>;
}

/** The steps that a run is to take, and what it writes on the way. */
export interface Course {
  warmup: number;
  steps: number;
  /** If given, it ends the run, and `steps` is only what the first `dt` would make of it. */
  time?: number;
  outputs: Output[];
}
