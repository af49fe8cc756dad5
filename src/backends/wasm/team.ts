// The threads of one run. Helpers live in kernels/team.ts and never come back to JavaScript.
import { JostleError } from '../../core/errors.js';
import type { Kernels, Work } from './module.js';

/** With fewer discs to a thread, handing out the work costs about what it saves. */
const DISCS_A_THREAD = 10_000;
/** Memory, not arithmetic, limits more than these. */
const MOST_BY_DEFAULT = 16;
/** Milliseconds that the host waits for a task by spinning, before it lets the event loop run and tell of a death. */
const PATIENCE = 20;

const node = (globalThis as { process?: NodeJS.Process }).process;

const cores = (): number =>
  node?.getBuiltinModule?.('os').availableParallelism() ?? navigator.hardwareConcurrency;

/** A page has no shared memory without the headers that isolate it. */
export function threadsFor(count: number, asked?: number): number {
  if (typeof SharedArrayBuffer === 'undefined') return 1;
  return asked ?? Math.max(1, Math.min(Math.floor(count / DISCS_A_THREAD), cores(), MOST_BY_DEFAULT));
}

interface Brief {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  thread: number;
}

/** Text, so that no bundler has to find a worker's file. */
const HELPER = `({ module, memory, thread }, port) => {
  const { help } = new WebAssembly.Instance(module, { env: { memory } }).exports;
  port.postMessage('ready');
  help(thread);
}`;

interface Helper {
  terminate(): unknown;
}

type Spawn = (brief: Brief, ready: () => void, died: (why: string) => void) => Helper;

const spawnInNode: Spawn = (workerData, ready, died) => {
  const { Worker } = node!.getBuiltinModule('worker_threads');
  const source = `const { workerData, parentPort } = process.getBuiltinModule('worker_threads');
    (${HELPER})(workerData, parentPort);`;
  const worker = new Worker(source, { eval: true, workerData, execArgv: [] });
  return worker
    .once('message', () => (worker.unref(), ready()))
    .on('error', ({ message }) => died(message))
    .on('exit', (code) => died(`exit code ${code}`));
};

const spawnInBrowser: Spawn = (brief, ready, died) => {
  const url = URL.createObjectURL(
    new Blob([`onmessage = ({ data }) => (${HELPER})(data, self);`], { type: 'text/javascript' }),
  );
  const worker = new Worker(url);
  URL.revokeObjectURL(url);
  worker.onmessage = ready;
  worker.onerror = ({ message }) => died(message ?? 'it may not be started here');
  worker.postMessage(brief);
  return worker;
};

const dismiss = (helpers: Helper[]): void => helpers.splice(0).forEach((helper) => helper.terminate());

/** Ends the helpers of a run that was dropped without `destroy`. */
const orphans = new FinalizationRegistry(dismiss);

export class Team {
  /** Apart from the team, so that the helpers' listeners do not keep it alive. */
  private readonly crew: { helpers: Helper[]; failure?: JostleError } = { helpers: [] };

  constructor(private readonly kernels: Kernels) {}

  /** Resolves once so many helpers are at work. */
  hire(count: number, module: WebAssembly.Module, memory: WebAssembly.Memory): Promise<unknown> {
    const { crew } = this;
    if (count > 0) orphans.register(this, crew.helpers);
    const spawn = node?.getBuiltinModule ? spawnInNode : spawnInBrowser;
    const start = (thread: number): Promise<void> =>
      new Promise((ready, reject) => {
        const died = (why: string): void =>
          reject(
            (crew.failure ??= new JostleError(
              'thread-lost',
              `A thread of the CPU back end has ended (${why}): run again with threads set to 1.`,
            )),
          );
        crew.helpers.push(spawn({ module, memory, thread }, ready, died));
      });
    return Promise.all(Array.from({ length: count }, (_, k) => start(k + 1)));
  }

  /** Does the work, task by task. A browser's main thread may not sleep, so this one spins or else awaits. */
  async perform<Result>(work: Work<Result>): Promise<Result> {
    const { kernels, crew } = this;
    for (;;) {
      if (crew.failure) throw crew.failure;
      const { done, value } = work.next();
      if (done) return value;
      kernels[value]();
      if (kernels.isDone()) continue;
      for (const since = performance.now(); !kernels.isDone() && !crew.failure;) {
        if (performance.now() > since + PATIENCE) await new Promise((resume) => setTimeout(resume));
      }
    }
  }

  dismiss(): void {
    this.crew.failure ??= new JostleError('destroyed', 'The simulation has been destroyed.');
    dismiss(this.crew.helpers);
  }
}
