import type { Mover } from '../../../physics/surfaces/bodies.js';
import type { World } from '../../../physics/world.js';
import type { Load } from '../../engine.js';
import type { Pairs } from '../pair-list.js';

/** A contact law on the reference: see physics/law.ts. */
export interface ReferenceLaw {
  /** What it keeps beside the discs. */
  allocate?(load: Load, world: World): Partial<World>;
  respond(world: World, contacts: Pairs): void;
  /** What it does to each disc once the pairs are done. `starts` has x and y for each index: where the disc began the step. */
  settle(world: World, i: number, movers: Mover[], starts: Int32Array): void;
}
