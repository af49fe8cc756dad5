// The quickest way to run on the CPU that this place allows. All give the same bits.
import { JostleError, type Warning } from '../core/errors.js';
import type { Engine, EngineStart } from './engine.js';

export async function openReference(start: EngineStart): Promise<Engine> {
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
