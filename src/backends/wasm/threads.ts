// The threads of one run. Workers live in kernels/threads.ts and never come back to JavaScript.
import { JostleError } from '../../core/errors.js';
import type { Kernels, Work } from './module.js';

/** With fewer discs to a thread, handing out the work costs about what it saves. */
const DISCS_A_THREAD = 10_000;
/** With more threads than these, a step waits for memory and gets no quicker. */
const MOST_BY_DEFAULT = 16;
/** Milliseconds that the host waits for a task by spinning, before it lets the event loop run and tell of a death. */
const SPIN_MS = 20;

const node = (globalThis as { process?: NodeJS.Process }).process;

const cores = (): number =>
  node?.getBuiltinModule?.('os').availableParallelism() ?? navigator.hardwareConcurrency;

/** A page has no shared memory without the headers that isolate it. */
export function threadsFor(count: number, asked?: number): number {
  if (typeof SharedArrayBuffer === 'undefined') return 1;
  return asked ?? Math.max(1, Math.min(Math.floor(count / DISCS_A_THREAD), cores(), MOST_BY_DEFAULT));
}

interface WorkerData {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  thread: number;
}

/** Text, so that no bundler has to find a worker's file. */
const WORKER = `({ module, memory, thread }, port) => {
  const { serve } = new WebAssembly.Instance(module, { env: { memory } }).exports;
  port.postMessage('ready');
  serve(thread);
}`;

interface Thread {
  terminate(): unknown;
}

type Spawn = (workerData: WorkerData, ready: () => void, died: (why: string) => void) => Thread;

const spawnInNode: Spawn = (workerData, ready, died) => {
  const { Worker } = node!.getBuiltinModule('worker_threads');
  const source = `const { workerData, parentPort } = process.getBuiltinModule('worker_threads');
    (${WORKER})(workerData, parentPort);`;
  const worker = new Worker(source, { eval: true, workerData, execArgv: [] });
  return worker
    .once('message', () => (worker.unref(), ready()))
    .on('error', ({ message }) => died(message))
    .on('exit', (code) => died(`exit code ${code}`));
};

const spawnInBrowser: Spawn = (workerData, ready, died) => {
  const url = URL.createObjectURL(
    new Blob([`onmessage = ({ data }) => (${WORKER})(data, self);`], { type: 'text/javascript' }),
  );
  const worker = new Worker(url);
  URL.revokeObjectURL(url);
  worker.onmessage = ready;
  worker.onerror = ({ message }) => died(message ?? 'it may not be started here');
  worker.postMessage(workerData);
  return worker;
};

const stop = (workers: Thread[]): void => workers.splice(0).forEach((worker) => worker.terminate());

/** Ends the workers of a run that was dropped without `destroy`. */
const dropped = new FinalizationRegistry(stop);

export class ThreadPool {
  /** An object of its own, so that the workers' listeners do not keep the pool from the garbage collector. */
  private readonly shared: { workers: Thread[]; failure?: JostleError } = { workers: [] };

  constructor(private readonly kernels: Kernels) {}

  /** Resolves once so many workers are at work. */
  start(count: number, module: WebAssembly.Module, memory: WebAssembly.Memory): Promise<unknown> {
    const { shared } = this;
    if (count > 0) dropped.register(this, shared.workers);
    const spawn = node?.getBuiltinModule ? spawnInNode : spawnInBrowser;
    const startOne = (thread: number): Promise<void> =>
      new Promise((ready, reject) => {
        const died = (why: string): void =>
          reject(
            (shared.failure ??= new JostleError(
              'thread-lost',
              `A thread of the CPU back end has ended (${why}): run again with threads set to 1.`,
            )),
          );
        try {
          shared.workers.push(spawn({ module, memory, thread }, ready, died));
        } catch (error) {
          died(String(error));
        }
      });
    return Promise.all(Array.from({ length: count }, (_, k) => startOne(k + 1)));
  }

  /** Does the work, task by task. A browser's main thread may not sleep, so this one spins or else awaits. */
  async perform<Result>(work: Work<Result>): Promise<Result> {
    const { kernels, shared } = this;
    for (;;) {
      if (shared.failure) throw shared.failure;
      const { done, value } = work.next();
      if (done) return value;
      kernels[value]();
      if (kernels.isDone()) continue;
      for (const since = performance.now(); !kernels.isDone() && !shared.failure;) {
        if (performance.now() > since + SPIN_MS) await new Promise((resume) => setTimeout(resume));
      }
    }
  }

  stop(): void {
    this.shared.failure ??= new JostleError('destroyed', 'The simulation has been destroyed.');
    stop(this.shared.workers);
  }
}
