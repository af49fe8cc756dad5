// The compiled kernels/, as the host sees them.
import { memoryFlagsAt, packed } from 'virtual:kernels';
import { JostleError } from '../../core/errors.js';

/** All threads share one of these. It may return before they have finished: see `ThreadPool`. */
export type Task =
  | 'drift'
  | 'count'
  | 'move'
  | 'sketch'
  | 'searchAll'
  | 'searchGrid'
  | 'checkNeighbors'
  | 'buildNeighbors'
  | 'searchNeighbors'
  | 'addForces'
  | 'noteSlots'
  | 'finishForces'
  | 'resolve'
  | 'touch'
  | 'settleSoft'
  | 'orderCells'
  | 'sample'
  | 'settleHard'
  | 'survey';

/** Work that yields each task, and goes on once that is done. */
export type Work<Result = void> = Generator<Task, Result, void>;

type Constant =
  | `${'CHUNK' | 'AXIS' | 'LEVEL' | 'LIST' | 'SCRATCH' | 'TOUCH'}_BYTES`
  | 'CHUNKS'
  | 'FORCES'
  | 'HEAP'
  | 'HITS'
  | 'MOST_CHUNKS'
  | 'OBSTACLES'
  | 'PARAMETERS'
  | 'PLACES'
  | 'SAMPLING'
  | 'SOFTNESS'
  | 'THREAD_POOL'
  | 'TICK'
  | 'WORLD'
  | 'X_AXIS'
  | 'Y_AXIS';

export interface Kernels extends Record<Task, () => void>, Record<Constant, number> {
  admitLeavers(): void;
  finishSort(): void;
  addRestForces(): void;
  addBondForces(): void;
  resolveRest(): void;
  touchRest(): void;
  setCount(count: number): void;
  acceptSearch(lists: number): boolean;
  divisorOf(by: number): bigint;
  planSketches(reach: number): void;
  isDone(): boolean;
  findCandidates(brute: boolean): number;
}

/** In place of the five bytes that import a shared memory: no flags, and so no maximum, then one page in four bytes. */
const PLAIN_MEMORY = [0x00, 0x81, 0x80, 0x80, 0x00];

async function compile(shared: boolean): Promise<WebAssembly.Module> {
  const deflated = new Blob([Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))]).stream();
  const parts: BlobPart[] = [];
  // A Response would collect them too, but Node takes 30 ms to load that.
  await deflated
    .pipeThrough(new DecompressionStream('deflate'))
    .pipeTo(new WritableStream({ write: (part) => void parts.push(part) }));
  const binary = new Uint8Array(await new Blob(parts).arrayBuffer());
  if (!shared) binary.set(PLAIN_MEMORY, memoryFlagsAt);
  try {
    return await WebAssembly.compile(binary);
  } catch {
    throw new JostleError(
      'no-webassembly',
      "WebAssembly is forbidden or too old here: a Content Security Policy needs 'wasm-unsafe-eval' in its script-src.",
    );
  }
}

const modules = new Map<boolean, Promise<WebAssembly.Module>>();

/** A module must say whether its memory is shared. One thread takes plain memory, which every page may have. */
export function kernelModule(shared: boolean): Promise<WebAssembly.Module> {
  if (!modules.has(shared)) modules.set(shared, compile(shared));
  return modules.get(shared)!;
}

export async function instantiate(module: WebAssembly.Module, memory: WebAssembly.Memory): Promise<Kernels> {
  const { exports } = await WebAssembly.instantiate(module, { env: { memory } });
  // A constant comes wrapped, and a function is its own value.
  return Object.fromEntries(Object.entries(exports).map(([name, value]) => [name, value.valueOf()])) as never;
}
