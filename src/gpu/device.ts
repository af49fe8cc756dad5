// Finding a device, and noticing when it fails.
import { JostleError } from '../model/errors.js';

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

export async function findAdapter({ adapter: name, gpu = browserGpu }: DeviceOptions): Promise<GPUAdapter> {
  const entry = await gpu(name);
  if (!entry) {
    throw new JostleError(
      'no-webgpu',
      'WebGPU is missing here: use a recent Chrome on https or localhost, or in Node import "jostle2d/node".',
    );
  }
  let reason = 'the GPU or its driver is missing or blocked';
  try {
    const adapter = await entry.requestAdapter({
      powerPreference: name === 'low-power' ? 'low-power' : 'high-performance',
      forceFallbackAdapter: name === 'software',
    });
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
export async function openDevice(options: DeviceOptions = {}): Promise<GPUDevice> {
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
  try {
    return await adapter.requestDevice({
      requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
      requiredFeatures: adapter.features.has('timestamp-query') ? ['timestamp-query'] : [],
    });
  } catch (error) {
    throw new JostleError('no-adapter', `The adapter would not open: ${firstLine(error)}`);
  }
}

const firstLine = (error: unknown): string =>
  String((error as Error)?.message ?? error)
    .trim()
    .split('\n')[0];

const losses = new WeakMap<GPUDevice, { info?: GPUDeviceLostInfo }>();

/** One listener for each device, however many simulations it serves. */
function lossOf(device: GPUDevice): { info?: GPUDeviceLostInfo } {
  if (!losses.has(device)) {
    const loss: { info?: GPUDeviceLostInfo } = {};
    void device.lost.then((info) => (loss.info = info));
    losses.set(device, loss);
  }
  return losses.get(device)!;
}

// `lost` settles some time after the loss, but a lost device refuses to map a buffer at once.
async function isLost(device: GPUDevice): Promise<boolean> {
  if (lossOf(device).info) return true;
  const probe = device.createBuffer({ size: 4, usage: GPUBufferUsage.MAP_READ });
  return probe
    .mapAsync(GPUMapMode.READ)
    .then(
      () => false,
      () => true,
    )
    .finally(() => probe.destroy());
}

export function deviceLost(device: GPUDevice): JostleError {
  const reason = lossOf(device).info?.message;
  return new JostleError(
    'device-lost',
    `The GPU device was lost${reason ? ` (${firstLine(reason).replace(/\.$/, '')})` : ''}.`,
  );
}

export function assertNotLost(device: GPUDevice): void {
  if (lossOf(device).info) throw deviceLost(device);
}

/** Runs `commands`, which must not await, and rejects if the device refuses any of them. */
export async function checked<T>(device: GPUDevice, commands: () => T): Promise<T> {
  assertNotLost(device);
  const filters = ['validation', 'internal', 'out-of-memory'] as const;
  for (const filter of filters) device.pushErrorScope(filter);
  let result: T;
  let errors: Promise<(GPUError | null)[]>;
  try {
    result = commands();
  } finally {
    errors = Promise.all(filters.map(() => device.popErrorScope().catch(() => null)));
  }
  const [memory, ...others] = await errors;
  assertNotLost(device); // a lost device reports no errors
  if (memory)
    throw new JostleError(
      'too-large',
      'The GPU has run out of memory: use fewer discs, or close what else uses it.',
    );
  const error = others.find(Boolean);
  if (error) throw new JostleError('gpu-error', `The GPU refused a command: ${firstLine(error)}`);
  return result;
}
