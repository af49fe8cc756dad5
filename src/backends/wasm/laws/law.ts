import type { StepParameters } from '../../../physics/parameters.js';
import type { World } from '../../../physics/world.js';
import type { Settle } from '../../host/finish.js';
import type { Task, Work } from '../module.js';
import type { Workspace } from '../workspace.js';

/** A contact law in WebAssembly: see physics/law.ts. Its loops are in the folder of its name in kernels/. */
export interface CpuLaw {
  /** Writes the constants that only it has. */
  configure?(space: Workspace, params: StepParameters): void;
  /** What it keeps beside the discs, as the functions of src/physics see it. */
  views?(space: Workspace): Partial<World>;
  respond(space: Workspace): Work;
  /** The task that ends a step. It lists the discs near a surface, a sink or a source, and leaves those to `settle`. */
  lastTask: Task;
  settle: Settle;
}
