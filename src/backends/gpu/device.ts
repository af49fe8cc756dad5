// Finding an adapter, and opening its device.
import { JostleError } from '../../core/errors.js';
import { firstLine, isLost } from './faults.js';

/** Gives WebGPU's entry point, set to prefer the named adapter. */
export type GpuSource = (adapter: string | undefined) => Promise<GPU | undefined>;

export interface DeviceOptions {
  /** Part of an adapter's name, "low-power" or "software". The default is the high-performance one. */
  adapter?: string;
  /** The default is `navigator.gpu`; `jostle2d/node` passes Dawn. */
  gpu?: GpuSource;
}

export interface AdapterSummary {
  name: string;
  /** Whether it runs on the CPU, so that its times say nothing about a GPU. */
  software: boolean;
}

const browserGpu: GpuSource = async () => globalThis.navigator?.gpu;

export function summarise(info: GPUAdapterInfo): AdapterSummary {
  const { vendor, architecture, device, description } = info;
  const software =
    info.isFallbackAdapter ||
    /swiftshader|llvmpipe|software|basic render/i.test(`${architecture} ${device} ${description}`);
  // Dawn names the chip in `device` and the driver in `description`. Browsers mostly withhold both.
  const parts = !description
    ? [vendor, architecture]
    : software
      ? [description]
      : [device, `(${description})`];
  return { name: parts.filter(Boolean).join(' ') || 'unnamed adapter', software };
}

/** Older GPUs are offered only in WebGPU's compatibility mode, whose lower limits every shader keeps to. */
async function coreOrCompatible(entry: GPU, options?: GPURequestAdapterOptions): Promise<GPUAdapter | null> {
  return (
    (await entry.requestAdapter(options)) ??
    entry.requestAdapter({ ...options, featureLevel: 'compatibility' } as GPURequestAdapterOptions)
  );
}

/** The adapter for the option `adapter`. A name in it has already been given to the `GpuSource`. */
export async function requestAdapter(entry: GPU, name: string | undefined): Promise<GPUAdapter | null> {
  if (name !== 'software')
    return coreOrCompatible(entry, { powerPreference: name === 'low-power' ? name : 'high-performance' });
  // Dawn counts only SwiftShader as a fallback, and offers lavapipe as it does a GPU.
  const adapter =
    (await entry.requestAdapter({ forceFallbackAdapter: true })) ?? (await coreOrCompatible(entry));
  return adapter && summarise(adapter.info).software ? adapter : null;
}

export async function findAdapter({ adapter: name, gpu = browserGpu }: DeviceOptions): Promise<GPUAdapter> {
  const entry = await gpu(name);
  if (!entry) {
    throw new JostleError(
      'no-webgpu',
      'WebGPU is missing here: use a recent browser that has it, on https or localhost, or in Node import "jostle2d/node".',
    );
  }
  let reason = 'the GPU or its driver is missing or blocked';
  try {
    const adapter = await requestAdapter(entry, name);
    if (adapter) return adapter;
  } catch (error) {
    // Dawn throws where no name matches, and lists the names that it has.
    const names = [...String(error).matchAll(/name: '(.*)'/g)].map(([, known]) => `"${known}"`);
    reason =
      names.length > 0 ? `give part of ${names.join(' or ')}, in the same letter case` : firstLine(error);
  }
  throw new JostleError('no-adapter', `WebGPU found no adapter${name ? ` named "${name}"` : ''}: ${reason}.`);
}

const opened = new WeakMap<GpuSource, Map<string | undefined, Promise<GPUDevice>>>();

/** One device for each adapter, with the largest buffers it has. It is opened again once it is lost. */
export async function sharedDevice(options: DeviceOptions): Promise<GPUDevice> {
  const { adapter: name, gpu = browserGpu } = options;
  const devices = opened.get(gpu) ?? new Map<string | undefined, Promise<GPUDevice>>();
  opened.set(gpu, devices);
  const before = devices.get(name);
  const kept = await before?.catch(() => undefined);
  if (kept && !(await isLost(kept))) return kept;
  if (devices.get(name) === before) devices.set(name, requestDevice(options));
  return devices.get(name)!;
}

async function requestDevice(options: DeviceOptions): Promise<GPUDevice> {
  const adapter = await findAdapter(options);
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  // No step needs the ninth, but the counting of its work does.
  const maxStorageBuffersPerShaderStage = Math.min(9, adapter.limits.maxStorageBuffersPerShaderStage);
  try {
    return await adapter.requestDevice({
      requiredLimits: { maxBufferSize, maxStorageBufferBindingSize, maxStorageBuffersPerShaderStage },
      requiredFeatures: adapter.features.has('timestamp-query') ? ['timestamp-query'] : [],
    });
  } catch (error) {
    throw new JostleError('no-adapter', `The adapter would not open: ${firstLine(error)}`);
  }
}
