// Finding Chrome, and the flags with which it draws WebGPU where there is no GPU.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright';

export function findChrome() {
  const { CHROME_PATH, PROGRAMFILES, LOCALAPPDATA } = process.env;
  return [
    CHROME_PATH,
    '/usr/lib/chromium/chromium',
    '/opt/google/chrome/chrome',
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    ...[PROGRAMFILES, LOCALAPPDATA].map((root) => root && join(root, 'Google/Chrome/Application/chrome.exe')),
    chromium.executablePath(),
  ].find((path) => path && existsSync(path));
}

const UNWANTED_FEATURES = [
  // The address bar's pop-ups are web pages, which take seconds to load for each window.
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup', 'PreloadTopChromeWebUI'],
  // Chrome reads only one such list, so this repeats what matters of Playwright's.
  ...['MediaRouter', 'NetworkTimeServiceQuerying', 'OptimizationHints', 'PreconnectToSearch', 'AimEnabled'],
  ...['AvoidUnnecessaryBeforeUnloadCheckSync', 'PaintHolding', 'SuppressFullscreenFromUnfocusedView'],
];

export const QUIET_FLAGS = [
  `--disable-features=${UNWANTED_FEATURES}`,
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
];

export const SOFTWARE_WEBGPU_FLAGS = [
  ...QUIET_FLAGS,
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
];

export const launchOptions = (args = SOFTWARE_WEBGPU_FLAGS) => ({ executablePath: findChrome(), args });
