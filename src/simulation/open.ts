// Starts a run on a back end that has been chosen already.
import { openCpu, openReference } from '../backends/cpu.js';
import type { WorldOptions } from '../backends/gpu/world.js';
import type { Warning } from '../core/errors.js';
import { deriveParameters } from '../scene/parameters.js';
import type { State } from '../scene/state.js';
import { loadFor } from './loader.js';
import { HitReader, type HitOptions } from './results/hits.js';
import { Run } from './run.js';

export interface RunOptions extends WorldOptions {
  /** Without one, the run is on the CPU. */
  device?: GPUDevice;
  /** Whether the CPU takes the plain loops. */
  reference?: boolean;
  threads?: number;
  hits?: boolean | HitOptions;
}

/** It leaves `state` as it is, so that several runs can start from one. */
export async function openRun(
  state: State,
  { device, reference, threads, hits, ...options }: RunOptions,
): Promise<Run> {
  const derived = deriveParameters(state);
  const [{ clock }, { params }] = [state, derived];
  const isFirst = params.ranged && !state.discs.forceX;
  const discs = isFirst
    ? await (await import('./results/ranged-forces.js')).withFirstForces({ ...state, tuning: state, params })
    : state.discs;
  const load = loadFor({ ...state, discs }, params);
  const reader = hits ? new HitReader(hits, state.units) : undefined;
  const start = { ...load, clock, params, hitFilter: reader?.filter };
  // The back ends load on demand, so that a page downloads only the one that it runs on.
  const gpu =
    device && (await (await import('../backends/gpu/engine.js')).GpuEngine.open(device, start, options));
  const warnings: Warning[] = [];
  const engine = gpu ?? (await (reference ? openReference(start) : openCpu(start, threads, warnings)));
  const run = new Run(state, derived, load, engine, gpu, reader);
  run.warnings.unshift(...warnings);
  for (const { message } of warnings) console.warn(`jostle2d: ${message}`);
  await run.arrive().catch((error: unknown) => {
    run.destroy();
    throw error;
  });
  return run;
}
