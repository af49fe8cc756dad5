import type { Dispatch } from '../dispatch.js';
import type { Pacing, Response } from '../stages.js';
import type { GpuWorld, Needs } from '../world.js';

/** A method's buffers and stages. The shaders are in the folder of its name in shaders/methods/. */
export interface GpuMethod extends Needs {
  /** What its search needs done first, where no step has moved and binned the discs. */
  prepare?(world: GpuWorld): Dispatch[];
  /** What must be done before every 32nd step, ahead of the stage `watch`. */
  beforeWatch?(world: GpuWorld): Dispatch[];
  /** What is done about as often, and only makes later steps quicker. */
  tidy?(world: GpuWorld): Dispatch[];
  /** Moves the discs, and bins them where that is due. */
  move(world: GpuWorld): Dispatch[];
  buildList?(world: GpuWorld): Dispatch[];
  search(world: GpuWorld): Dispatch[];
  /** Only for a method that answers its collisions itself, in place of the contact law. */
  respond?(world: GpuWorld, pacing: Pacing): Response;
}
