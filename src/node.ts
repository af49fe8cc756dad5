// The library for Node: the same exports, with Dawn in place of a browser's WebGPU.
// TypeScript keeps the types of WebGPU in "dom", which a project for Node may leave out.
/// <reference lib="dom" preserve="true" />
import { dawn } from './dawn.js';
import * as core from './index.js';

export * from './index.js';

/** Options that are no object are passed on as they are, to be refused. */
const withDawn = <Options>(options: Options | undefined): Options =>
  (typeof (options ?? {}) === 'object' ? { gpu: dawn, ...options } : options) as Options;

export const createSimulation: typeof core.createSimulation = (source, options) =>
  core.createSimulation(source, withDawn(options));

export const checkCount: typeof core.checkCount = (count, options) =>
  core.checkCount(count, withDawn(options));

export const verify: typeof core.verify = (source, options) => core.verify(source, withDawn(options));

export const bench: typeof core.bench = (sources, options) => core.bench(sources, withDawn(options));

export const gpuInfo: typeof core.gpuInfo = (options) => core.gpuInfo(withDawn(options));

export const openDevice: typeof core.openDevice = (options) => core.openDevice(withDawn(options));
