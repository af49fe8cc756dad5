import { wrap } from 'comlink';
import type { Tasks } from './tasks.js';

/** A worker that ends with the signal, even in the middle of a step. Its pending calls then never settle. */
export function startWorker(signal: AbortSignal): Tasks {
  signal.throwIfAborted();
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  signal.addEventListener('abort', () => worker.terminate());
  const failure = new Promise<Error>((resolve) => {
    worker.onerror = ({ message }) =>
      resolve(new Error(`The page's worker failed (${message ?? 'it did not load'}): reload the page.`));
  });
  const remote = wrap<Record<string, (...given: unknown[]) => unknown>>(worker);
  // Every task is asynchronous already, so the proxy has the same type.
  return new Proxy({} as Tasks, {
    get:
      (_, name: string) =>
      (...given: unknown[]) =>
        Promise.race([remote[name](...given), failure.then((error) => Promise.reject(error))]),
  });
}

export async function inWorker<T>(use: (tasks: Tasks) => Promise<T>): Promise<T> {
  const life = new AbortController();
  return use(startWorker(life.signal)).finally(() => life.abort());
}
