import type { Simulation } from '../../node.js';

/** Something that a run writes. */
export interface Output {
  /** The steps between its records, if it has more than the one of the last state. */
  every?: number;
  /** Whether it has a record of the state from which the run starts. */
  recordsStart: boolean;
  /** Before the first step. It may still refuse what the flags ask. */
  check?(simulation: Simulation): Promise<unknown>;
  record(simulation: Simulation): Promise<void>;
  /** Finishes its file with the records so far, also after the run has failed. */
  close?(): void;
}
