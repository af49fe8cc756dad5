import type { Tick } from './clock.js';
import type { Bodies } from './discs.js';
import type { Law } from './law.js';
import type { Tally } from './tally.js';

/** All that the rules read and write during one step on the CPU. */
export interface World {
  bodies: Bodies;
  law: Law;
  tick: Tick;
  tally: Tally;
  /** By rank: the stamp of each disc's last collision, or 0. For display only. */
  lastHit: Uint32Array;
}
