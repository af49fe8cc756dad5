// What the visitor's machine offers, and which back end a run gets.
import { JostleError, gpuInfo, openDevice, type ErrorCode, type GpuInfo } from '../../index.js';
import type { BackendChoice } from '../link/recipe.js';
import { messageOf } from '../ui/format.js';
import { notify, notifyOnce } from '../ui/notices.js';
import type { Capacity, WorkerCalls } from './worker/calls.js';
import { startWorker } from './worker/start.js';

/** A run on the CPU keeps several copies of its discs, and a tab that runs out of memory just dies. */
const MOST_CPU_DISCS = 2 ** 22;

export interface Backend extends Capacity {
  name: BackendChoice;
  /** What the page calls it. */
  label: string;
  /** Whether it is the library's reference, and not its fastest code for the CPU. */
  isReference?: boolean;
  gpu?: GpuInfo & { device: GPUDevice };
  startWorker(signal: AbortSignal): WorkerCalls;
}

export const CPU: Backend = {
  name: 'cpu',
  label: 'CPU',
  most: MOST_CPU_DISCS,
  holder: "the page's CPU back end",
  startWorker,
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

/**
 * The GPU, or nothing. A software adapter is taken only if the GPU is `askedFor`. Why there is none is told once,
 * and again if the visitor has `justAsked`.
 */
export async function findGpu(askedFor = true, justAsked = false): Promise<Backend | undefined> {
  const tell = (text: string): void => (justAsked ? notify : notifyOnce)('gpu', text);
  try {
    const device = await openDevice();
    // A software adapter is turned down early, since it takes seconds to test.
    const info = !askedFor && device.adapterInfo.isFallbackAdapter ? undefined : await gpuInfo({ device });
    if (!info || (info.software && !askedFor)) return void tell(ONLY_SOFTWARE);
    return {
      name: 'gpu',
      label: info.software ? `${info.name} (software)` : info.name,
      most: info.mostDiscs,
      holder: 'this GPU',
      gpu: { ...info, device },
      startWorker,
    };
  } catch (error) {
    tell(
      (error instanceof JostleError && ADVICE[error.code]) || `${messageOf(error)} The page runs on the CPU.`,
    );
    return undefined;
  }
}

export const backendFor = async (backend: BackendChoice | undefined): Promise<Backend> =>
  (backend !== 'cpu' && (await findGpu(backend === 'gpu'))) || CPU;
