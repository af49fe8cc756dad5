// Which back end a run gets, and whether that can hold it.
import { object, optional, string } from 'valibot';
import { JostleError, badInput, grouped, tooLarge } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import type { BackendName, Method } from '../core/methods.js';
import { aFunction, mustBe, objectWith, orNothing, parse, wholeNumber } from '../core/parse.js';
import { findAdapter, sharedDevice, summarise, type DeviceOptions, type GpuSource } from './gpu/device.js';
import { assertFits } from './gpu/sizes.js';

export interface GpuOptions extends DeviceOptions {
  /** The caller's own device. It is never destroyed. */
  device?: GPUDevice;
}

export interface BackendOptions extends GpuOptions {
  /** "auto", the default, takes a given device or a real GPU if it passes its test, and otherwise the CPU. "gpu" never falls back. */
  backend?: 'auto' | BackendName;
  /** For the back end "cpu". The default suits the count and the cores, and the result is the same for any. */
  threads?: number;
}

export interface Backend {
  /** Without one, it is the CPU. */
  device?: GPUDevice;
  /** Why "auto" chose the CPU. */
  cpuReason?: string;
}

const deviceOptionKeys = {
  gpu: orNothing(aFunction<GpuSource>()),
  adapter: orNothing(string(mustBe('text'))),
};

/** One device for each adapter, with the largest buffers it has. It is opened again once it is lost. */
export async function openDevice(given: DeviceOptions = {}): Promise<GPUDevice> {
  return sharedDevice(parse(object(deviceOptionKeys, mustBe('an object')), given, 'The options'));
}

export const threadsSchema = optional(wholeNumber(1, LIMITS.threads));

export const gpuOptionKeys = {
  device: orNothing(objectWith<GPUDevice>('createBuffer', 'a GPUDevice')),
  ...deviceOptionKeys,
};

export const deviceFor = async (options: GpuOptions): Promise<GPUDevice> =>
  options.device ?? openDevice(options);

async function choose(options: BackendOptions): Promise<Backend> {
  const { backend = 'auto' } = options;
  if (backend === 'cpu' || backend === 'reference') return {};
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

const STOCHASTIC_IS_HARD = 'the stochastic method cannot have soft contacts or friction';

/** Why a comparison leaves that method out, if it must. */
export const whyNotStochastic = ({
  soft,
  unsampled,
}: {
  soft: boolean;
  unsampled?: string;
}): string | undefined =>
  soft ? STOCHASTIC_IS_HARD : unsampled && `the stochastic method cannot follow ${unsampled}`;

/** Refuses what these methods or the chosen back end cannot take. No disc need be made for that. */
export async function backendFor(
  { count, soft }: { count: number; soft: boolean },
  methods: readonly Method[],
  options: BackendOptions,
): Promise<Backend> {
  if (methods.includes('brute') && count > LIMITS.bruteDiscs) {
    throw tooLarge(
      `Brute force takes at most ${grouped(LIMITS.bruteDiscs)} discs, not ${grouped(count)}: use the grid method.`,
    );
  }
  if (methods.includes('stochastic') && soft)
    throw badInput(`Use the neighbors or the grid method, as ${STOCHASTIC_IS_HARD}.`, { key: 'method' });
  const backend = await choose(options);
  if (backend.device) assertFits(count, backend.device.limits, soft);
  return backend;
}
