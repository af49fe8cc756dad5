import { wrap } from 'comlink';
import { complain } from '../ui/notices.js';
import type { Tasks } from './worker.js';

/** A worker that ends with the signal, even in the middle of a step. Its pending calls then never settle. */
export function startWorker(signal: AbortSignal): Tasks {
  signal.throwIfAborted();
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  worker.onerror = ({ message }) =>
    complain(`The page's worker failed (${message ?? 'it did not load'}): reload the page.`);
  signal.addEventListener('abort', () => worker.terminate());
  // Every task is asynchronous already, so the proxy has the same type.
  return wrap(worker) as unknown as Tasks;
}

export async function inWorker<T>(use: (tasks: Tasks) => Promise<T>): Promise<T> {
  const life = new AbortController();
  return use(startWorker(life.signal)).finally(() => life.abort());
}
