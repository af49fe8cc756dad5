import type { World } from '../../../physics/world.js';
import type { Pairs } from '../pair-list.js';

export interface ReferenceMethod {
  /** Collects the pairs that overlap, and counts its checks. The contact law then responds to them: see ../laws/. */
  search(world: World): Pairs;
  /** Of a neighbour list: x and y for each disc, where it stood when the list was built. Without them it is built anew. */
  anchors?: Int32Array;
  /** And its pairs. */
  list?: Pairs;
}
