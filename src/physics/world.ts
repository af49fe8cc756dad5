import type { Ledger, Slots } from '../core/discs.js';
import type { Tally } from '../core/tally.js';
import type { Tick } from './clock.js';
import type { HitLog } from './hits.js';
import type { StepParameters } from './parameters.js';
import type { SpringTable } from './soft/springs.js';

/** All that the rules read and write during one step on the CPU. */
export interface World {
  discs: Slots;
  ledger: Ledger;
  params: StepParameters;
  tick: Tick;
  tally: Tally;
  /** Where the run reports its hits. */
  hits?: HitLog;
  /** Where contacts are soft. */
  grains?: Grains;
}

export interface Grains {
  springs: SpringTable;
  /** Where a slot's lie among them. */
  placeOf(slot: number): number;
  /** By slot: what this step's contacts add to a disc's velocity and spin. They are 0 between steps. */
  kickX: Int32Array;
  kickY: Int32Array;
  kickSpin: Int32Array;
}
