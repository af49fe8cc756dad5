import type { StepParameters } from '../../../physics/parameters.js';
import type { Task, Work } from '../module.js';
import type { Workspace } from '../workspace.js';

/** A contact law in WebAssembly: see physics/law.ts. Its loops are in the folder of its name in kernels/. */
export interface CpuLaw {
  /** Writes the constants that only it has. */
  configure?(space: Workspace, params: StepParameters): void;
  respond(space: Workspace): Work;
  /** The task that ends a step. It lists the discs that leave. */
  settle: Task;
}
