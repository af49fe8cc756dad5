import { object } from 'valibot';
import { deviceFor, gpuOptionKeys, type GpuOptions } from '../backends/choose.js';
import { summarise, type AdapterSummary } from '../backends/gpu/device.js';
import { mostDiscs } from '../backends/gpu/sizes.js';
import { mustBe, parse } from '../core/parse.js';
import { failedTests } from './self-test.js';

export interface GpuInfo extends AdapterSummary {
  limits: Record<(typeof SHOWN_LIMITS)[number], number>;
  /** The most discs that its buffers hold. Its memory may run out sooner. */
  mostDiscs: number;
  /** Whether it can profile. */
  timestamps: boolean;
  /** What it gets wrong in the known-answer test. */
  failedTests: string[];
}

const SHOWN_LIMITS = [
  'maxBufferSize',
  'maxStorageBufferBindingSize',
  'maxStorageBuffersPerShaderStage',
  'maxComputeInvocationsPerWorkgroup',
  'maxComputeWorkgroupsPerDimension',
] as const;

/** Describes the device that the GPU back end would use. */
export async function gpuInfo(options: GpuOptions = {}): Promise<GpuInfo> {
  const device = await deviceFor(parse(object(gpuOptionKeys, mustBe('an object')), options, 'The options'));
  return {
    ...summarise(device.adapterInfo),
    limits: Object.fromEntries(SHOWN_LIMITS.map((name) => [name, device.limits[name]])) as GpuInfo['limits'],
    mostDiscs: mostDiscs(device.limits),
    timestamps: device.features.has('timestamp-query'),
    failedTests: await failedTests(device, 'grid', { WALLS: true }),
  };
}
