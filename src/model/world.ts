import type { Tick } from './clock.js';
import type { Ledger, Slots } from './discs.js';
import type { HitLog } from './hits.js';
import type { StepParameters } from './parameters.js';
import type { Tally } from './tally.js';

/** All that the rules read and write during one step on the CPU. */
export interface World {
  discs: Slots;
  ledger: Ledger;
  params: StepParameters;
  tick: Tick;
  tally: Tally;
  /** Where the run reports its hits. */
  hits?: HitLog;
}
