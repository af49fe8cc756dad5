// WebGPU in Node. Dawn is large and optional, so it is loaded only when a GPU is asked for.
import { existsSync, readdirSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { softwareAdapter, type GpuSource } from './gpu/device.js';
import { JostleError } from './model/errors.js';

const CHROME_FOLDERS = [
  '/usr/lib/chromium',
  '/usr/lib/chromium-browser',
  '/usr/lib64/chromium-browser',
  '/opt/google/chrome',
];

/** Whether the Vulkan loader has a driver to load, by the places that it searches. */
function hasVulkanDriver(): boolean {
  const { env } = process;
  if (env.VK_DRIVER_FILES || env.VK_ICD_FILENAMES || env.VK_ADD_DRIVER_FILES) return true;
  const roots = [
    env.XDG_CONFIG_HOME ?? join(homedir(), '.config'),
    env.XDG_CONFIG_DIRS ?? '/etc/xdg',
    '/etc:/usr/local/etc',
    env.XDG_DATA_HOME ?? join(homedir(), '.local/share'),
    env.XDG_DATA_DIRS ?? '/usr/local/share:/usr/share',
  ];
  const folders = roots.flatMap((list) => list.split(':')).map((root) => join(root, 'vulkan/icd.d'));
  return folders.some((folder) => existsSync(folder) && readdirSync(folder).length > 0);
}

/** Points Vulkan at the software driver that Chrome ships, if there is one. */
function useChromesDriver(): boolean {
  const { env } = process;
  const folders = [...(env.CHROME_PATH ? [dirname(env.CHROME_PATH)] : []), ...CHROME_FOLDERS];
  const driver = folders.map((folder) => join(folder, 'vk_swiftshader_icd.json')).find(existsSync);
  if (driver) env.VK_DRIVER_FILES = driver;
  return driver !== undefined;
}

async function createInstance(adapter: string | undefined): Promise<GPU> {
  let module;
  try {
    module = await import('webgpu');
  } catch {
    throw new JostleError(
      'no-webgpu',
      'Dawn is missing or does not run here: install it with "npm install webgpu".',
    );
  }
  Object.assign(globalThis, module.globals);
  const named = adapter && adapter !== 'low-power' && adapter !== 'software';
  return module.create([
    'disable-dawn-features=timestamp_quantization',
    ...(named ? [`adapter=${adapter}`] : []),
  ]);
}

async function openInstance(adapter: string | undefined): Promise<GPU> {
  if (process.platform !== 'linux') return createInstance(adapter);
  process.env.XDG_RUNTIME_DIR ??= tmpdir(); // or drivers complain on a machine with no display
  if (hasVulkanDriver()) {
    const gpu = await createInstance(adapter);
    kept.push(gpu);
    // Installed drivers may all be for absent GPUs. A driver that the user has named is never replaced.
    const chosen =
      process.env.VK_DRIVER_FILES || process.env.VK_ICD_FILENAMES || (adapter && adapter !== 'software');
    if (chosen || (await (adapter === 'software' ? softwareAdapter(gpu) : gpu.requestAdapter()))) return gpu;
  }
  if (useChromesDriver()) return createInstance(adapter);
  throw new JostleError(
    'no-adapter',
    'No GPU was found: install its Vulkan driver, or for a software adapter install Chromium or set VK_DRIVER_FILES.',
  );
}

// Collecting an instance aborts the process, so none is ever dropped.
const kept: GPU[] = [];
const instances = new Map<string | undefined, Promise<GPU>>();

export const dawn: GpuSource = (adapter) => {
  if (!instances.has(adapter)) instances.set(adapter, openInstance(adapter));
  return instances.get(adapter)!;
};
