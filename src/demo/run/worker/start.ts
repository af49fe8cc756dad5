import { wrap } from 'comlink';
import type { WorkerCalls } from './calls.js';
import { passErrorsWhole } from './errors.js';

passErrorsWhole();

/** A worker that ends with the signal, even in the middle of a step. Its pending calls then never settle. */
export function startWorker(signal: AbortSignal): WorkerCalls {
  signal.throwIfAborted();
  const worker = new Worker(new URL('./entry.ts', import.meta.url), { type: 'module' });
  signal.addEventListener('abort', () => worker.terminate());
  const failure = new Promise<Error>((resolve) => {
    worker.onerror = ({ message }) =>
      resolve(new Error(`The page's worker failed (${message ?? 'it did not load'}): reload the page.`));
  });
  const remote = wrap<Record<string, (...given: unknown[]) => unknown>>(worker);
  // Every call is asynchronous already, so the proxy has the same type.
  return new Proxy({} as WorkerCalls, {
    get:
      (_, name: string) =>
      (...given: unknown[]) =>
        Promise.race([remote[name](...given), failure.then((error) => Promise.reject(error))]),
  });
}

export async function inWorker<T>(use: (worker: WorkerCalls) => Promise<T>): Promise<T> {
  const lifetime = new AbortController();
  return use(startWorker(lifetime.signal)).finally(() => lifetime.abort());
}
