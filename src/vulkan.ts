// Which Vulkan drivers a Linux machine has. Dawn prints warnings that cannot be turned off whenever it
// opens Vulkan, so what the files can tell is learned from them first.
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';

const CHROME_FOLDERS = [
  '/usr/lib/chromium',
  '/usr/lib/chromium-browser',
  '/usr/lib64/chromium-browser',
  '/opt/google/chrome',
];

/** Mesa installs these on any machine, but they reach a GPU only through /dev/dri. */
const NEEDS_DRI = /^(intel|intel_hasvk|radeon|nouveau|virtio|asahi|gfxstream_vk)_icd\./;
const SOFTWARE = { lvp_icd: 'lavapipe', vk_swiftshader_icd: 'SwiftShader' };

/** The list of drivers with which the user has replaced the installed ones, if any. */
export const namedDrivers = (): string | undefined =>
  process.env.VK_DRIVER_FILES || process.env.VK_ICD_FILENAMES;

/** A place is a folder of drivers, or one driver. */
function filesAt(place: string): string[] {
  try {
    return readdirSync(place).map((name) => join(place, name));
  } catch {
    return existsSync(place) ? [place] : [];
  }
}

/** The JSON files that describe the drivers, from the places where the Vulkan loader looks for them. */
export function vulkanDrivers(): string[] {
  const { env } = process;
  const roots = [
    env.XDG_CONFIG_HOME || join(homedir(), '.config'),
    env.XDG_CONFIG_DIRS || '/etc/xdg',
    '/etc:/usr/local/etc',
    env.XDG_DATA_HOME || join(homedir(), '.local/share'),
    env.XDG_DATA_DIRS || '/usr/local/share:/usr/share',
  ].flatMap((list) => list.split(':'));
  const places = namedDrivers()?.split(':') ?? [
    ...(env.VK_ADD_DRIVER_FILES?.split(':') ?? []),
    ...roots.map((root) => join(root, 'vulkan/icd.d')),
  ];
  return places
    .flatMap(filesAt)
    .filter((driver) => existsSync('/dev/dri') || !NEEDS_DRI.test(basename(driver)));
}

/** The name of a driver that runs on the CPU, or undefined for any other. */
export const softwareName = (driver: string): string | undefined =>
  Object.entries(SOFTWARE).find(([start]) => basename(driver).startsWith(start))?.[1];

/** The software driver that Chrome ships. */
export function chromesDriver(): string | undefined {
  const { CHROME_PATH } = process.env;
  const folders = [...(CHROME_PATH ? [dirname(CHROME_PATH)] : []), ...CHROME_FOLDERS];
  return folders.map((folder) => join(folder, 'vk_swiftshader_icd.json')).find(existsSync);
}

/** The loader is no Node addon, so loading it always throws. The message tells whether it was found. */
export function lacksVulkanLoader(): boolean {
  try {
    process.dlopen({ exports: {} }, 'libvulkan.so.1');
  } catch (error) {
    return /No such file/.test(String(error));
  }
  return false;
}
