import { place } from '../model/box.js';
import type { CapsuleMap } from '../model/parameters.js';
import { holdBack } from '../model/obstacles.js';
import type { World } from '../model/world.js';

/** By index: where each disc began the step, so that none ends it across a segment. */
export class Starts {
  private readonly x: Int32Array;
  private readonly y: Int32Array;

  constructor(count: number) {
    this.x = new Int32Array(count);
    this.y = new Int32Array(count);
  }

  note({ discs, params, tick }: World): void {
    const { count, index, x, y } = discs;
    for (let i = 0; i < count; i++) {
      // A moving wall may have swept over the place.
      this.x[index[i]] = place(params.box.x, tick.x, x[i]);
      this.y[index[i]] = place(params.box.y, tick.y, y[i]);
    }
  }

  holdBack(world: World, map: CapsuleMap): void {
    const { count, index } = world.discs;
    for (let i = 0; i < count; i++) holdBack(world, i, map, this.x[index[i]], this.y[index[i]]);
  }
}
