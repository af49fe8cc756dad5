import { longer } from '../../../core/arithmetic.js';
import { nearest, type Box } from '../../../core/box.js';
import type { Slots } from '../../../core/discs.js';
import type { Positions } from '../../engine.js';
import type { Cells } from '../cells.js';
import { PairList, type PairSink } from '../pair-list.js';
import { within } from './brute.js';
import { searchCells } from './grid.js';

/** The pairs closer than their radii plus the skin. Slots stay as they are between builds. */
export class NeighborList {
  /** By slot: where each disc stood at the last build. */
  readonly anchors: Positions;
  built = false;
  private readonly list = new PairList();

  constructor(
    private readonly box: Box,
    private readonly skin: number,
    capacity: number,
  ) {
    this.anchors = { x: new Int32Array(capacity), y: new Int32Array(capacity) };
  }

  /** Until some disc has moved over half the skin, no unlisted pair can touch. */
  isStale({ count, x, y }: Slots): boolean {
    if (!this.built) return true;
    const { box, anchors } = this;
    for (let i = 0; i < count; i++) {
      const dx = nearest(box.x, x[i] - anchors.x[i]);
      const dy = nearest(box.y, y[i] - anchors.y[i]);
      if (longer(dx, dy, this.skin >> 1)) return true;
    }
    return false;
  }

  /** The discs must be sorted by `cells`. Returns the number of checks. */
  build(discs: Slots, cells: Cells): number {
    this.anchors.x.set(discs.x);
    this.anchors.y.set(discs.y);
    this.built = true;
    this.list.clear();
    return searchCells(discs, this.box, cells, this.skin, this.list);
  }

  /** Tests the listed pairs. Returns the number of checks. */
  search(discs: Slots, found: PairSink): number {
    const { count, slots } = this.list;
    for (let k = 0; k < count; k++) {
      const i = slots[2 * k];
      const j = slots[2 * k + 1];
      if (within(discs, this.box, i, j, 0)) found.add(i, j);
    }
    return count;
  }
}
