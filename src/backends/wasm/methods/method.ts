import type { Slots } from '../../../core/discs.js';
import type { Tally } from '../../../core/tally.js';
import type { Work } from '../module.js';
import type { Workspace } from '../workspace.js';

/** The order of a method's tasks. Their loops are in the file of the same name in kernels/methods/. */
export interface CpuMethod {
  /** Puts the discs in the slots where they stay, for a method that has no cells to sort them by. */
  arrange?(discs: Slots): Slots;
  /** Collects the overlapping pairs in `space.contacts`. Returns whether the contact law has any to respond to. */
  search(space: Workspace, tally: Tally): Work<boolean>;
}
