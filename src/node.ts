// The library for Node: the same exports, with Dawn in place of a browser's WebGPU.
// TypeScript keeps the types of WebGPU in "dom", which a project for Node may leave out.
/// <reference lib="dom" preserve="true" />
import { dawn, dawnForRealGpu } from './dawn.js';
import * as core from './index.js';
import { isGsd } from './io/gsd/container.js';
import { readGsd } from './io/gsd/read.js';
import { sourceOf } from './io/read.js';

export * from './index.js';

/** Options that are no object are passed on as they are, to be refused. */
const withDawn = <Options>(options: Options | undefined, gpu = dawn): Options =>
  (typeof (options ?? {}) === 'object' ? { gpu, ...options } : options) as Options;

function withDawnForBackend(options: core.SimulationOptions | undefined): core.SimulationOptions {
  const wantsRealGpu = (options?.backend ?? 'auto') === 'auto' && !options?.adapter;
  return withDawn(options, wantsRealGpu ? dawnForRealGpu() : dawn);
}

export const createSimulation: typeof core.createSimulation = (source, options) =>
  core.createSimulation(source, withDawnForBackend(options));

export const checkCount: typeof core.checkCount = (count, options, like) =>
  core.checkCount(count, withDawnForBackend(options), like);

export const findPairs: typeof core.findPairs = (points, options) =>
  core.findPairs(points, withDawn(options));

export const createPairFinder: typeof core.createPairFinder = (options) =>
  core.createPairFinder(withDawn(options));

export const verify: typeof core.verify = (source, options) => core.verify(source, withDawn(options));

export const bench: typeof core.bench = (sources, options) => core.bench(sources, withDawn(options));

export const gpuInfo: typeof core.gpuInfo = (options) => core.gpuInfo(withDawn(options));

export const openDevice: typeof core.openDevice = (options) => core.openDevice(withDawn(options));

export const report: typeof core.report = (options) => core.report(withDawn(options));

const holdsGsd = (input: unknown): input is Uint8Array => input instanceof Uint8Array && isGsd(input);

// A browser's bundle leaves GSD to jostle2d/gsd, for its size.
export const readParticles: typeof core.readParticles = (input, options) =>
  holdsGsd(input) ? readGsd(input, options) : core.readParticles(input, options);

export const readSource: typeof core.readSource = (input, options) =>
  holdsGsd(input) ? sourceOf(readGsd(input, options)) : core.readSource(input, options);
