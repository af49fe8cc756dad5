import type { Simulation } from '../../node.js';
import type { Results } from '../results.js';
import type { EarlierFile } from './earlier-file.js';
import { frameName } from './frame-names.js';
import { replaceFile, type Chunks, type WholeFile } from './whole-file.js';

/** The records of an output whose spacing is left to the run. */
export const SPREAD_RECORDS = 100;

/** Makes an output add to an earlier file, after the record that was found in it. */
export type GoOn = () => void;

/** Something that a run writes. */
export interface Output {
  path: string;
  /** The steps between its records, if it has more than the one of the last state. */
  every?: number | 'spread';
  /** Whether it has a record of the state from which the run starts. */
  recordsStart: boolean;
  /** Whether it also records wherever another output does. */
  recordsAlways?: boolean;
  /** A checkpoint is written last, so that no other file is ever behind it. */
  isCheckpoint?: boolean;
  /** Whether a file of its kind can hold many steps, as a trajectory or a log does. */
  holdsSteps?: boolean;
  /** The one to which each record is added. */
  file?: WholeFile;
  /** Where each record is a file of its own. */
  content?(simulation: Simulation): Promise<Chunks>;
  /** Refuses a count of discs, before they are made. */
  checkCount?(count: number): void;
  /** Before the first step. It may still refuse what the flags ask. */
  check?(simulation: Simulation): Promise<unknown>;
  /** Looks in a file for the record of the simulation's state, or says why it is not there. It changes nothing. */
  find?(earlier: EarlierFile, simulation: Simulation): Promise<GoOn | string>;
  record(simulation: Simulation): Promise<void>;
  /** Called in place of `record` when the user stops the run in its warm-up. It replaces no file. */
  recordWarmup?(simulation: Simulation): Promise<void>;
  /** Adds what only it has measured to the results of the run. */
  addTo?(results: Results): void;
  /** Finishes its file with the records so far, also after the run has failed. */
  close?(): void | Promise<void>;
}

/** Files of one state: each replaces the one before, unless the name has {step}. */
export const stateOutput = (
  path: string,
  every: number | undefined,
  content: Required<Output>['content'],
): Output => ({
  path,
  every,
  recordsStart: every !== undefined,
  content,
  record: async (simulation) =>
    replaceFile(frameName(path, simulation.settings.step), await content(simulation)),
});

/** The steps that a run is to take, and what it writes on the way. */
export interface Course {
  warmup: number;
  steps: number;
  /** If given, it ends the run, and `steps` is only what the first `dt` would make of it. */
  time?: number;
  outputs: Output[];
}
