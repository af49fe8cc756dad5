// Starts a run on a back end that has been chosen already.
import type { WorldOptions } from '../gpu/world.js';
import { takeCensus } from '../model/discs.js';
import type { Method } from '../model/engine.js';
import { emptyTally, totalsOf } from '../model/tally.js';
import { ReferenceEngine } from '../reference/engine.js';
import { survey } from '../reference/reductions.js';
import type { State } from '../scene/state.js';
import { Run } from './run.js';
import { Timeline } from './timeline.js';

export interface RunOptions extends WorldOptions {
  /** Without one, the run is on the CPU. */
  device?: GPUDevice;
  /** Whether the CPU takes the plain loops. */
  reference?: boolean;
  threads?: number;
}

/** It leaves `state` as it is, so that several runs can start from one. */
export async function openRun(
  state: State,
  method: Method,
  { device, reference, threads, ...options }: RunOptions,
): Promise<Run> {
  const { units, setup, discs, clock } = state;
  const census = takeCensus(discs);
  const timeline = new Timeline(state, census, method);
  await timeline.reach(clock, async () => ({ run: totalsOf(emptyTally()), state: survey(discs) }));
  const start = { method, setup, discs, clock, params: timeline.params };
  // The two large back ends load on demand, so that a page downloads only the one that it runs on.
  const gpu = device && (await (await import('../gpu/engine.js')).GpuEngine.open(device, start, options));
  const engine =
    gpu ??
    (reference
      ? new ReferenceEngine(start)
      : await (await import('../cpu/engine.js')).CpuEngine.open(start, threads));
  return new Run(method, state, { units, setup, census }, timeline, engine, gpu);
}
