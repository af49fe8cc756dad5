// The library for Node: the same exports, with Dawn in place of a browser's WebGPU.
// TypeScript keeps the types of WebGPU in "dom", which a project for Node may leave out.
/// <reference lib="dom" preserve="true" />
import { dawn } from './dawn.js';
import * as core from './index.js';

export * from './index.js';

export const createSimulation: typeof core.createSimulation = (source, options) =>
  core.createSimulation(source, { gpu: dawn, ...options });

export const checkCount: typeof core.checkCount = (count, options) =>
  core.checkCount(count, { gpu: dawn, ...options });

export const verify: typeof core.verify = (source, options) => core.verify(source, { gpu: dawn, ...options });

export const bench: typeof core.bench = (sources, options) => core.bench(sources, { gpu: dawn, ...options });

export const gpuInfo: typeof core.gpuInfo = (options) => core.gpuInfo({ gpu: dawn, ...options });

export const openDevice: typeof core.openDevice = (options) => core.openDevice({ gpu: dawn, ...options });
