// Starts a run on a back end that has been chosen already.
import { CpuEngine } from '../cpu/engine.js';
import { GpuEngine } from '../gpu/engine.js';
import { takeCensus } from '../model/discs.js';
import type { Method } from '../model/engine.js';
import type { Warning } from '../model/errors.js';
import type { State } from '../scene/state.js';
import { Run } from './run.js';
import { Timeline } from './timeline.js';

export interface RunOptions {
  /** Without one, the run is on the CPU. */
  device?: GPUDevice;
  capacity?: number;
  warnings?: Warning[];
}

/** It leaves `state` as it is, so that several runs can start from one. */
export async function openRun(
  state: State,
  method: Method,
  { device, capacity, warnings = [] }: RunOptions,
): Promise<Run> {
  const { units, setup, discs, clock } = state;
  const census = takeCensus(discs);
  const timeline = new Timeline(state, census);
  timeline.reach(clock.step);
  const start = { method, setup, discs, clock, law: timeline.law };
  const engine = device ? await GpuEngine.open(device, start, { capacity }) : new CpuEngine(start);
  return new Run(method, state, { units, setup, census }, timeline, engine, [...warnings, ...state.warnings]);
}
