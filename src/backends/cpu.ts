// The quickest way to run on the CPU that this place allows. All give the same bits.
import { JostleError, badInput, type Warning } from '../core/errors.js';
import type { Engine, EngineStart } from './engine.js';

/** The single file has no room for the reference, so there the kernels check a GPU. */
export const HAS_REFERENCE = import.meta.env.MODE !== 'bundle';

export async function openReference(start: EngineStart): Promise<Engine> {
  if (!HAS_REFERENCE)
    throw badInput('The back end "reference" is in the package, but not in jostle2d.min.js: use "cpu".', {
      key: 'backend',
    });
  return new (await import('./reference/engine.js')).ReferenceEngine(start);
}

const ONE_THREAD: Warning = {
  code: 'one-thread',
  message:
    'Threads do not start here, so this run takes one: a Content Security Policy needs blob: in its worker-src.',
};

/** It falls back from threads to one, and from there to plain loops, and adds to `warnings` where it does. */
export async function openCpu(
  start: EngineStart,
  threads: number | undefined,
  warnings: Warning[],
): Promise<Engine> {
  try {
    return await (await import('./wasm/engine.js')).CpuEngine.open(start, threads);
  } catch (error) {
    if (!(error instanceof JostleError) || !['thread-lost', 'no-memory'].includes(error.code)) throw error;
    if (threads === 1) {
      if (!HAS_REFERENCE) throw error;
      warnings.push({
        code: 'no-memory',
        message: `${error.message} This run takes the slower reference back end.`,
      });
      return openReference(start);
    }
    if (error.code === 'thread-lost') warnings.push(ONE_THREAD);
    return openCpu(start, 1, warnings);
  }
}
