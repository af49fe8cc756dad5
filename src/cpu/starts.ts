import { place } from '../model/box.js';
import type { CapsuleMap } from '../model/law.js';
import { holdBack } from '../model/obstacles.js';
import type { World } from '../model/world.js';

/** By rank: where each disc began the step, so that none ends it across a segment. */
export class Starts {
  private readonly x: Int32Array;
  private readonly y: Int32Array;

  constructor(count: number) {
    this.x = new Int32Array(count);
    this.y = new Int32Array(count);
  }

  note({ bodies, law, tick }: World): void {
    const { count, rank, x, y } = bodies;
    for (let i = 0; i < count; i++) {
      // A moving wall may have swept over the place.
      this.x[rank[i]] = place(law.box.x, tick.x, x[i]);
      this.y[rank[i]] = place(law.box.y, tick.y, y[i]);
    }
  }

  holdBack(world: World, map: CapsuleMap): void {
    const { count, rank } = world.bodies;
    for (let i = 0; i < count; i++) holdBack(world, i, map, this.x[rank[i]], this.y[rank[i]]);
  }
}
