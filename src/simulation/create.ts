import { optional } from 'valibot';
import { backendFor, gpuOptionKeys, threadsSchema, type BackendOptions } from '../backends/choose.js';
import { LIMITS } from '../core/limits.js';
import { BACKENDS, METHODS, type Method } from '../core/methods.js';
import { keys, oneOf, parse, wholeNumber } from '../core/parse.js';
import type { State } from '../scene/state.js';
import { assertHostHolds } from './host-memory.js';
import { openRun } from './open.js';
import { hitsSchema, type HitOptions } from './results/hits.js';
import { deviceWarnings } from './self-test.js';
import { Simulation } from './simulation.js';
import { checkSource, type Source } from './source.js';

export interface SimulationOptions extends BackendOptions {
  /** The default is that of the scene or the checkpoint, and otherwise "grid". */
  method?: Method;
  /** The pairs that the GPU's lists hold at first. They grow as needed, and the result is the same. */
  capacity?: number;
  /** Keeps every collision for `hits()`, or those that pass a filter. */
  hits?: boolean | HitOptions;
}

export const simulationOptionsSchema = keys({
  method: optional(oneOf(METHODS)),
  backend: optional(oneOf(['auto', ...BACKENDS])),
  threads: threadsSchema,
  capacity: optional(wholeNumber(1, LIMITS.pairs)),
  hits: hitsSchema,
  ...gpuOptionKeys,
});

export async function openSimulation(
  state: State,
  { device, capacity, backend, threads, hits }: SimulationOptions,
  cpuReason?: string,
): Promise<Simulation> {
  const run = await openRun(state, {
    device,
    capacity,
    threads,
    hits,
    reference: backend === 'reference',
  });
  try {
    if (device) run.warnings.unshift(...(await deviceWarnings(device, state.method, run.gpu!.variant)));
  } catch (error) {
    run.destroy();
    throw error;
  }
  return new Simulation(run, cpuReason);
}

export async function createSimulation(source: Source, given: SimulationOptions = {}): Promise<Simulation> {
  const options = parse(simulationOptionsSchema, given, 'The options');
  const checked = checkSource(source);
  const { device, cpuReason } = await backendFor(checked, [options.method ?? checked.method], options);
  return openSimulation(checked.build(options.method), { ...options, device }, cpuReason);
}

/**
 * Rejects as `createSimulation` would for so many discs, before the caller spends time on making them.
 * Their contacts and their method are those of the scene `like`, or else the defaults.
 */
export async function checkCount(count: number, given: SimulationOptions = {}, like?: Source): Promise<void> {
  const options = parse(simulationOptionsSchema, given, 'The options');
  assertHostHolds(parse(wholeNumber(0, LIMITS.discs), count, 'The count'));
  const { soft, method } = like === undefined ? { soft: false, method: 'grid' as const } : checkSource(like);
  await backendFor({ count, soft }, [options.method ?? method], options);
}
