import type { World } from '../../../physics/world.js';
import type { Load } from '../../engine.js';
import type { Settle } from '../../host/finish.js';
import type { Pairs } from '../pair-list.js';

/** A contact law on the reference: see physics/law.ts. */
export interface ReferenceLaw {
  /** What it keeps beside the discs. */
  allocate?(load: Load, world: World): Partial<World>;
  respond(world: World, contacts: Pairs): void;
  settle: Settle;
}
