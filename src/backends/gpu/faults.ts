// Noticing that a device is lost or has refused a command, which WebGPU does not throw for.
import { JostleError } from '../../core/errors.js';

export const firstLine = (error: unknown): string =>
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
export async function isLost(device: GPUDevice): Promise<boolean> {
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
