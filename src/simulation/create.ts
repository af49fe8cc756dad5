import { any, optional, string } from 'valibot';
import { findAdapter, openDevice, summarise, type DeviceOptions } from '../gpu/device.js';
import { assertFits, limitsFor } from '../gpu/sizes.js';
import { readCheckpoint } from '../io/checkpoint.js';
import { METHODS, type Method } from '../model/engine.js';
import { JostleError, grouped, tooLarge } from '../model/errors.js';
import { LIMITS } from '../model/limits.js';
import { buildState } from '../scene/build.js';
import { keys, mustBe, oneOf, parse, wholeNumber } from '../scene/parse.js';
import { countDiscs } from '../scene/particles.js';
import { parseScene, type Scene } from '../scene/schema.js';
import type { State } from '../scene/state.js';
import { assertHostHolds } from './host-memory.js';
import { openRun } from './open.js';
import { deviceWarnings } from './self-test.js';
import { Simulation } from './simulation.js';

/** A scene, or a checkpoint from `save()`. */
export type Source = Scene | Uint8Array | ArrayBuffer;

export interface GpuOptions extends DeviceOptions {
  /** The caller's own device. It is never destroyed. */
  device?: GPUDevice;
}

export interface SimulationOptions extends GpuOptions {
  /** The default is "grid". */
  method?: Method;
  /** "auto", the default, takes a given device or a real GPU, and otherwise the CPU. "gpu" never falls back. */
  backend?: 'auto' | 'gpu' | 'cpu';
  /** The pairs that the GPU's lists hold at first. They grow as needed, and the result is the same. */
  capacity?: number;
}

export const gpuOptionKeys = {
  device: optional(any()),
  gpu: optional(any()),
  adapter: optional(string(mustBe('text'))),
};

const optionsSchema = keys({
  method: optional(oneOf(METHODS)),
  backend: optional(oneOf(['auto', 'gpu', 'cpu'])),
  capacity: optional(wholeNumber(1, LIMITS.pairs)),
  ...gpuOptionKeys,
});

/** A source whose count is known before the costly part of building it. */
export function checkSource(source: Source): { count: number; build(): State } {
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) {
    const state = readCheckpoint(source instanceof ArrayBuffer ? new Uint8Array(source) : source);
    return { count: state.discs.count, build: () => state };
  }
  const scene = parseScene(source);
  const count = countDiscs(scene);
  assertHostHolds(count);
  return { count, build: () => buildState(scene) };
}

export const deviceFor = async (options: GpuOptions): Promise<GPUDevice> =>
  options.device ?? openDevice(options);

async function chooseDevice(options: SimulationOptions): Promise<{ device?: GPUDevice; cpuReason?: string }> {
  const { backend = 'auto' } = options;
  if (backend === 'cpu') return {};
  if (backend === 'gpu' || options.device || options.adapter) return { device: await deviceFor(options) };
  try {
    const { name, software } = summarise((await findAdapter(options)).info);
    if (!software) return { device: await openDevice(options) };
    return { cpuReason: `The only adapter is software (${name}), which is slower than the CPU back end.` };
  } catch (error) {
    if (error instanceof JostleError) return { cpuReason: error.message };
    throw error;
  }
}

export async function openSimulation(
  state: State,
  { method = 'grid', device, capacity }: SimulationOptions,
  cpuReason?: string,
): Promise<Simulation> {
  const run = await openRun(state, method, { device, capacity });
  try {
    if (device) run.warnings.unshift(...(await deviceWarnings(device, method, run.gpu!.rig.overrides)));
  } catch (error) {
    run.destroy();
    throw error;
  }
  return new Simulation(run, cpuReason);
}

export async function createSimulation(source: Source, options: SimulationOptions = {}): Promise<Simulation> {
  parse(optionsSchema, options, 'The options');
  const { count, build } = checkSource(source);
  if (options.method === 'brute' && count > LIMITS.bruteDiscs) {
    throw tooLarge(
      `Brute force takes at most ${grouped(LIMITS.bruteDiscs)} discs, not ${grouped(count)}: use the grid method.`,
    );
  }
  const { device, cpuReason } = await chooseDevice(options);
  if (device) assertFits(count, device.limits);
  return openSimulation(build(), { ...options, device }, cpuReason);
}

/** What to pass as `requiredLimits` when requesting a device for this scene. */
export function requiredLimits(source: Source): {
  maxBufferSize: number;
  maxStorageBufferBindingSize: number;
} {
  return limitsFor(checkSource(source).count);
}
