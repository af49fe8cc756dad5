import type { Dispatch } from '../dispatch.js';
import type { Pacing, Response } from '../stages.js';
import type { GpuWorld } from '../world.js';

/** A contact law's stages: see physics/law.ts. The shaders are in the folder of its name in shaders/contacts/. */
export interface GpuLaw {
  respond(world: GpuWorld, pacing: Pacing): Response;
  /** What then follows for each disc: the twin of the law's `settle` in src/physics. */
  settle(world: GpuWorld): Dispatch[];
}
