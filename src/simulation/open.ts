// Starts a run on a back end that has been chosen already.
import { CpuEngine } from '../cpu/engine.js';
import { GpuEngine } from '../gpu/engine.js';
import type { WorldOptions } from '../gpu/world.js';
import { takeCensus } from '../model/discs.js';
import type { Engine, EngineStart, Method } from '../model/engine.js';
import { ReferenceEngine } from '../reference/engine.js';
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

async function openEngine(
  start: EngineStart,
  { device, reference, threads, ...options }: RunOptions,
): Promise<Engine> {
  if (device) return GpuEngine.open(device, start, options);
  return reference || start.params.rules > 1 ? new ReferenceEngine(start) : CpuEngine.open(start, threads);
}

/** It leaves `state` as it is, so that several runs can start from one. */
export async function openRun(state: State, method: Method, options: RunOptions): Promise<Run> {
  const { units, setup, discs, clock } = state;
  const census = takeCensus(discs);
  const timeline = new Timeline(state, census);
  timeline.reach(clock.step);
  const start = { method, setup, discs, clock, params: timeline.params };
  const engine = await openEngine(start, options);
  return new Run(method, state, { units, setup, census }, timeline, engine, [...state.warnings]);
}
