// Verlet's neighbour list: let the grid list the pairs that are within a skin of touching, and test only those.
// Until some disc has moved half the skin, no other pair can touch, so one list serves for many steps.
import { longer } from '../../../core/arithmetic.js';
import { nearest } from '../../../core/box.js';
import type { World } from '../../../physics/world.js';
import { listMargin, mayTouch, type EngineStart } from '../../engine.js';
import { Pairs, within } from '../pair-list.js';
import { Grid } from './grid.js';
import type { ReferenceMethod } from './method.js';

export class Neighbors implements ReferenceMethod {
  anchors?: Int32Array;
  list = new Pairs();
  private readonly grid: Grid;

  constructor(private readonly start: EngineStart) {
    this.grid = new Grid(start);
  }

  search(world: World): Pairs {
    if (this.isStale(world)) this.build(world);
    const contacts = new Pairs();
    const touches = mayTouch(this.start.listing, world.params);
    this.list.forEach((i, j) => {
      if (touches && within(world.discs, world.params.box, i, j)) contacts.add(i, j);
    });
    world.tally.checks.add(this.list.count);
    return contacts;
  }

  private isStale({ discs, params: { box } }: World): boolean {
    if (!this.anchors) return true;
    for (let i = 0; i < discs.count; i++) {
      const dx = nearest(box.x, discs.x[i] - this.anchors[2 * i]);
      const dy = nearest(box.y, discs.y[i] - this.anchors[2 * i + 1]);
      if (longer(dx, dy, this.start.setup.skin >> 1)) return true;
    }
    return false;
  }

  private build(world: World): void {
    const { count, x, y } = world.discs;
    this.list = this.grid.search(world, listMargin(this.start));
    this.anchors = new Int32Array(2 * count);
    for (let i = 0; i < count; i++) {
      this.anchors[2 * i] = x[i];
      this.anchors[2 * i + 1] = y[i];
    }
    world.tally.rebuilds.add(1);
  }
}
