import { optional } from 'valibot';
import { backendFor, gpuOptionKeys, threadsSchema, type BackendOptions } from '../backends/choose.js';
import { LIMITS } from '../core/limits.js';
import { BACKENDS, METHODS, type Method } from '../core/methods.js';
import { keys, oneOf, parse, wholeNumber } from '../core/parse.js';
import type { State } from '../scene/state.js';
import { assertHostHolds } from './host-memory.js';
import { openRun } from './open.js';
import { hitsSchema, type HitOptions } from './results/hits.js';
import { failedTests } from './self-test.js';
import { Simulation } from './simulation.js';
import { checkSource, type Source } from './source.js';

export interface SimulationOptions extends BackendOptions {
  /** The default is that of the scene or the checkpoint, and otherwise the quicker of "grid" and "neighbors". */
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
  options: SimulationOptions,
  cpuReason?: string,
): Promise<Simulation> {
  const { device, capacity, backend, threads, hits } = options;
  const run = await openRun(state, {
    device,
    capacity,
    threads,
    hits,
    reference: backend === 'reference',
  });
  if (!device) return new Simulation(run, cpuReason);
  const failed = await failedTests(device, state.method, run.gpu!.variant).catch((error: unknown) => {
    run.destroy();
    throw error;
  });
  if (failed.length === 0) return new Simulation(run);
  const fault = `This GPU failed the known-answer test (${failed.join(', ')}), so its results may be wrong`;
  if (backend === 'auto') {
    run.destroy();
    return openSimulation(state, { ...options, device: undefined }, `${fault}: update its driver.`);
  }
  const message = `${fault}: update its driver, or use the CPU back end.`;
  run.warnings.unshift({ code: 'inexact-device', message });
  return new Simulation(run);
}

export async function createSimulation(source: Source, given: SimulationOptions = {}): Promise<Simulation> {
  const options = parse(simulationOptionsSchema, given, 'The options');
  const { backend = 'auto' } = options;
  const checked = checkSource(source);
  const { device, cpuReason } = await backendFor(
    checked,
    [options.method ?? checked.method ?? 'grid'],
    options,
  );
  return openSimulation(checked.build(options.method), { ...options, backend, device }, cpuReason);
}

/**
 * Rejects as `createSimulation` would for so many discs, before the caller spends time on making them.
 * Their contacts and their method are those of the scene `like`, or else the defaults.
 */
export async function checkCount(count: number, given: SimulationOptions = {}, like?: Source): Promise<void> {
  const options = parse(simulationOptionsSchema, given, 'The options');
  assertHostHolds(parse(wholeNumber(0, LIMITS.discs), count, 'The count'));
  const { soft, method } = like === undefined ? { soft: false, method: undefined } : checkSource(like);
  await backendFor({ count, soft }, [options.method ?? method ?? 'grid'], options);
}
