// WebGPU in Node. Dawn is large and optional, so it is loaded only when a GPU is asked for.
import { tmpdir } from 'node:os';
import { requestAdapter, type GpuSource } from './backends/gpu/device.js';
import { firstLine } from './backends/gpu/faults.js';
import { JostleError } from './core/errors.js';
import { chromesDriver, lacksVulkanLoader, namedDrivers, softwareName, vulkanDrivers } from './vulkan.js';

/** What the binaries in the package "webgpu" need of the system. */
const NEEDS: Partial<Record<NodeJS.Platform, string>> = {
  linux: 'glibc 2.34 and the libstdc++ of GCC 12, or later, on x64 or arm64',
  darwin: 'macOS 15 or later',
  win32: 'the Visual C++ runtime (the Redistributable), on x64 or arm64',
};

async function loadDawn(): Promise<typeof import('webgpu')> {
  try {
    return await import('webgpu');
  } catch (error) {
    const needs = NEEDS[process.platform] ?? 'Linux, macOS or Windows';
    const message =
      (error as NodeJS.ErrnoException).code === 'ERR_MODULE_NOT_FOUND'
        ? 'Dawn, which gives Node its WebGPU, is missing: install it with "npm install webgpu".'
        : `Dawn is installed but does not load (${firstLine(error)}): it needs ${needs}.`;
    throw new JostleError('no-webgpu', message);
  }
}

const noGpu = (clause: string): JostleError => new JostleError('no-adapter', `No GPU was found: ${clause}.`);

// Collecting an instance aborts the process, so none is ever dropped.
const kept: GPU[] = [];

async function openInstance(adapter: string | undefined): Promise<GPU> {
  const { create, globals } = await loadDawn();
  Object.assign(globalThis, globals);
  const isName = adapter && adapter !== 'low-power' && adapter !== 'software';
  const newInstance = (): GPU => {
    kept.push(
      create(['disable-dawn-features=timestamp_quantization', ...(isName ? [`adapter=${adapter}`] : [])]),
    );
    return kept.at(-1)!;
  };
  if (process.platform !== 'linux') return newInstance();

  if (lacksVulkanLoader()) throw noGpu('install the Vulkan loader, which is libvulkan1 on Debian and Ubuntu');
  process.env.XDG_RUNTIME_DIR ??= tmpdir(); // or drivers complain on a machine with no display
  const named = namedDrivers();
  if (vulkanDrivers().length > 0) {
    const gpu = newInstance();
    // Installed drivers may all be for absent GPUs. A driver that the user has named is never replaced.
    if (named || (adapter && adapter !== 'software') || (await requestAdapter(gpu, adapter))) return gpu;
  }
  if (named)
    throw noGpu(`the Vulkan driver that the environment names, ${named}, is missing or for another GPU`);
  const fallback = chromesDriver();
  if (!fallback)
    throw noGpu(
      'install its Vulkan driver, or for a software adapter install Chromium or set VK_DRIVER_FILES',
    );
  process.env.VK_DRIVER_FILES = fallback;
  return newInstance();
}

const instances = new Map<string | undefined, Promise<GPU>>();

export const dawn: GpuSource = (adapter) => {
  if (!instances.has(adapter)) instances.set(adapter, openInstance(adapter));
  return instances.get(adapter)!;
};

/** For the back end "auto", which has no use for software: where all drivers are that, Vulkan stays closed. */
export function dawnForRealGpu(): GpuSource {
  const names = process.platform === 'linux' ? vulkanDrivers().map(softwareName) : [];
  if (instances.has(undefined) || names.length === 0 || names.includes(undefined)) return dawn;
  return async () => {
    await loadDawn();
    throw noGpu(`the only driver is software (${names[0]}), which is slower than the CPU back end`);
  };
}
