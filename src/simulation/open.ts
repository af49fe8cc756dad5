// Starts a run on a back end that has been chosen already.
import type { WorldOptions } from '../backends/gpu/world.js';
import { survey } from '../backends/host/reductions.js';
import type { Method } from '../core/methods.js';
import { emptyTally, totalsOf } from '../core/tally.js';
import { hasEdits } from '../scene/schema.js';
import type { State } from '../scene/state.js';
import { Timeline } from './events/timeline.js';
import { loadFor } from './loader.js';
import { hitFilterFor, type HitOptions } from './results/hits.js';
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
  method: Method,
  { device, reference, threads, hits, ...options }: RunOptions,
): Promise<Run> {
  const { units, setup, discs } = state;
  const clock = structuredClone(state.clock);
  const timeline = new Timeline(state, method);
  // Before the back end where that can be, which then compiles only what the first step needs.
  if (!state.events.some(hasEdits)) {
    const totals = async (): Promise<Record<'run' | 'state', ReturnType<typeof survey>>> => ({
      run: totalsOf(emptyTally()),
      state: survey(discs),
    });
    await timeline.reach(clock, { totals, count: () => discs.count, edit: async () => {} });
  }
  const { params, census } = timeline;
  const load = loadFor({ ...state, census }, params);
  const start = { ...load, method, setup, clock, params, hitFilter: hitFilterFor(hits, units) };
  // The back ends load on demand, so that a page downloads only the one that it runs on.
  const gpu =
    device && (await (await import('../backends/gpu/engine.js')).GpuEngine.open(device, start, options));
  const engine =
    gpu ??
    (reference
      ? new (await import('../backends/reference/engine.js')).ReferenceEngine(start)
      : await (await import('../backends/wasm/engine.js')).CpuEngine.open(start, threads));
  const run = new Run(method, state, load, timeline, engine, gpu, Boolean(hits));
  await run.applyEvents().catch((error: unknown) => {
    run.destroy();
    throw error;
  });
  return run;
}
