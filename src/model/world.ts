import type { Tick } from './clock.js';
import type { Slots } from './discs.js';
import type { StepParameters } from './parameters.js';
import type { Tally } from './tally.js';

/** All that the rules read and write during one step on the CPU. */
export interface World {
  discs: Slots;
  params: StepParameters;
  tick: Tick;
  tally: Tally;
  /** By index: the stamp of each disc's last collision, or 0. For display only. */
  lastHit: Uint32Array;
}
