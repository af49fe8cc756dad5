// Shares the chunks of a task among threads. The host's thread works too, and never sleeps.
import { Chunk, chunkAt } from './chunk';
import { THREAD_POOL, world } from './world';

@unmanaged
export class ThreadPool {
  threads: i32;
  /** The function that each chunk is handed to. */
  task: u32;
  /** The size of the memory when the task began. */
  pages: i32;
  /** Counts the tasks. Workers sleep on it. */
  round: i32;
  unfinished: i32;
}

const pool = changetype<ThreadPool>(THREAD_POOL);
const ROUND = THREAD_POOL + offsetof<ThreadPool>('round');
const UNFINISHED = THREAD_POOL + offsetof<ThreadPool>('unfinished');
/** Some tens of microseconds: longer than the host takes between two tasks, and about what waking a thread takes. */
const SPINS = 100_000;

/** The host's is 0. */
export let thread = 0;

function openFlag(chunk: Chunk): usize {
  return changetype<usize>(chunk) + offsetof<Chunk>('isOpen');
}

function take(number: i32): bool {
  const chunk = chunkAt(number);
  if (!atomic.load<i32>(openFlag(chunk)) || !atomic.xchg<i32>(openFlag(chunk), 0)) return false;
  // V8 tells a thread late that another has grown the memory, unless it asks.
  if (memory.size() < pool.pages) memory.grow(0);
  call_indirect<void>(pool.task, chunk);
  atomic.sub<i32>(UNFINISHED, 1);
  return true;
}

/** A thread begins with the same chunks every time, which its cache may still hold, and then takes others' from the end. */
function work(): void {
  const count = world.chunkCount;
  const own = (thread * count) / pool.threads;
  let taken = 0;
  while (own + taken < count && take(own + taken)) taken++;
  for (let back = 1; back <= count - taken; back++) take((own + count - back) % count);
}

/** Returns once every chunk is begun. `isDone` tells when all are finished. */
export function share(task: (chunk: Chunk) => void): void {
  const count = world.chunkCount;
  if (pool.threads === 1) {
    for (let number = 0; number < count; number++) task(chunkAt(number));
    return;
  }
  pool.task = task.index;
  pool.pages = memory.size();
  atomic.store<i32>(UNFINISHED, count);
  for (let number = 0; number < count; number++) atomic.store<i32>(openFlag(chunkAt(number)), 1);
  atomic.add<i32>(ROUND, 1);
  atomic.notify(ROUND, -1);
  work();
}

export function isDone(): bool {
  for (let spin = 0; spin < SPINS; spin++) if (atomic.load<i32>(UNFINISHED) === 0) return true;
  return false;
}

/** All that a worker does, until the host ends it. */
export function serve(number: i32): void {
  thread = number;
  while (true) {
    const round = atomic.load<i32>(ROUND);
    work();
    let spin = 0;
    while (spin < SPINS && atomic.load<i32>(ROUND) === round) spin++;
    if (spin === SPINS) atomic.wait<i32>(ROUND, round, -1);
  }
}
