// What the visitor's machine offers, and which back end a run gets.
import { JostleError, gpuInfo, openDevice, type ErrorCode, type GpuInfo } from '../../index.js';
import type { Backend } from '../link/recipe.js';
import { messageOf } from '../ui/format.js';
import { notify } from '../ui/notices.js';
import type { Capacity } from './worker.js';

/** A run on the CPU keeps several copies of its discs, and a tab that runs out of memory just dies. */
const MOST_CPU_DISCS = 2 ** 22;

export interface Machine extends Capacity {
  backend: Backend;
  name: string;
  gpu?: GpuInfo & { device: GPUDevice };
}

export const CPU: Machine = {
  backend: 'cpu',
  name: 'CPU',
  most: MOST_CPU_DISCS,
  holder: "the page's CPU back end",
};

/** The browser's own page about its graphics. Safari has none. */
const GRAPHICS_PAGES = { 'Firefox/': 'about:support', 'Chrome/': 'chrome://gpu' };
const graphicsPage = Object.entries(GRAPHICS_PAGES).find(([name]) =>
  globalThis.navigator?.userAgent.includes(name),
);
const WHERE_TO_LOOK = graphicsPage ? `; ${graphicsPage[1]} tells more` : '';

const ADVICE: Partial<Record<ErrorCode, string>> = {
  'no-webgpu':
    'This browser has no WebGPU, so the page runs on the CPU. ' +
    'To get it, open the page over https or on localhost, in a recent Chrome, Edge, Firefox or Safari.',
  'no-adapter':
    'WebGPU found no graphics adapter, so the page runs on the CPU. ' +
    `To get one, turn on graphics acceleration in the browser's settings, or update the driver${WHERE_TO_LOOK}.`,
};

const ONLY_SOFTWARE =
  'The only graphics adapter here is a software one, so the page runs on the CPU, which is faster.';

let told = false;

/** The GPU, or nothing. Why not is told once, and again whenever the visitor has asked for it. */
export async function findGpu(askedFor = true): Promise<Machine | undefined> {
  function tell(text: string): void {
    if (askedFor || !told) notify('gpu', text);
    told = true;
  }

  try {
    const device = await openDevice();
    // A software adapter is taken only if asked for. It is turned down early, since it takes seconds to test.
    const info = !askedFor && device.adapterInfo.isFallbackAdapter ? undefined : await gpuInfo({ device });
    if (!info || (info.software && !askedFor)) return void tell(ONLY_SOFTWARE);
    return {
      backend: 'gpu',
      name: info.software ? `${info.name} (software)` : info.name,
      most: info.mostDiscs,
      holder: 'this GPU',
      gpu: { ...info, device },
    };
  } catch (error) {
    tell(
      (error instanceof JostleError && ADVICE[error.code]) || `${messageOf(error)} The page runs on the CPU.`,
    );
    return undefined;
  }
}

export const machineFor = async (backend: Backend | undefined): Promise<Machine> =>
  (backend !== 'cpu' && (await findGpu(backend === 'gpu'))) || CPU;
