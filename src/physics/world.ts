import type { Carried, Slots } from '../core/discs.js';
import type { Tally } from '../core/tally.js';
import type { Tick } from './clock.js';
import type { HitLog } from './hits.js';
import type { StepParameters } from './parameters.js';
import type { SpringTable } from './soft/springs.js';
import type { Mover } from './surfaces/bodies.js';

/** All that the rules read and write during one step on the CPU. */
export interface World {
  discs: Slots;
  carried: Carried;
  params: StepParameters;
  tick: Tick;
  tally: Tally;
  /** As they stand at the end of the step. */
  movers?: Mover[];
  /** Where the run reports its hits. */
  hits?: HitLog;
  /** Where the law is not instant. */
  kicks?: Kicks;
  /** Where the law has them. `placeOf` tells where a slot's lie in the table. */
  springs?: { table: SpringTable; placeOf(slot: number): number };
}

/** By slot: what this step's contacts add to a disc's velocity and spin. They are 0 between steps. */
export type Kicks = Record<'x' | 'y' | 'spin', Int32Array>;
