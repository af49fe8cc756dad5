// Calls may overlap. Each gets its turn once all calls and all steps that were asked for before it are done.
import { JostleError, badInput, grouped } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import type { Run } from './run.js';

interface Turn {
  /** The steps that submitted encoders had asked for when the call was made. */
  encoded: Promise<number>;
}

export const tooLong = (): JostleError => badInput(`A run ends at step ${grouped(LIMITS.step)}.`);

export class CallQueue {
  /** The step that `step()` calls have asked for. Encoded steps come on top, and the GPU counts those. */
  private requested: number;
  /** Steps that calls such as `advance` have taken in their turn, which come on top too. */
  private taken = 0;
  private last: Promise<unknown> = Promise.resolve();
  /** Calls in the queue that need the GPU to stand still. */
  private exclusive = 0;
  /** The last call in the queue, while it is a `sync` that has not begun. */
  private waitingSync?: { turn: Turn; done: Promise<void> };

  constructor(private readonly run: Run) {
    this.requested = run.step;
  }

  /** Whether steps in a caller's encoder may run at once, rather than wait for the next `sync`. */
  get isFree(): boolean {
    return this.exclusive === 0;
  }

  /** Runs `action` in its turn, after so many more steps. */
  async inTurn<T>(action: () => T | Promise<T>, steps = 0): Promise<T> {
    if (this.requested + this.taken + steps > LIMITS.step) throw tooLong();
    this.requested += steps;
    this.exclusive++;
    this.waitingSync = undefined;
    return this.enqueue(this.newTurn(), action).finally(() => this.exclusive--);
  }

  /** Takes the steps owed, while a caller's encoders may go on adding more. */
  sync(): Promise<void> {
    const turn = this.newTurn();
    // Frames may come faster than the GPU answers, so calls that pile up become one.
    if (this.waitingSync) this.waitingSync.turn.encoded = turn.encoded;
    else this.waitingSync = { turn, done: this.enqueue(turn, () => {}) };
    return this.waitingSync.done;
  }

  // Asked now, so that encoders submitted after this call do not count towards it.
  private newTurn(): Turn {
    const { gpu, failure } = this.run;
    const encoded = gpu && !failure ? gpu.stepsAsked() : Promise.resolve(0);
    encoded.catch(() => {}); // reported in its turn
    return { encoded };
  }

  private enqueue<T>(turn: Turn, action: () => T | Promise<T>): Promise<T> {
    const { run, requested } = this;
    const done = this.last.then(async () => {
      if (this.waitingSync?.turn === turn) this.waitingSync = undefined;
      try {
        run.assertUsable();
        const target = requested + this.taken + (await run.orFail(turn.encoded));
        await run.runTo(() => target, { standsStill: !this.isFree });
        const before = run.step;
        const result = await action();
        this.taken += run.step - before;
        run.assertUsable();
        return result;
      } catch (error) {
        if (error instanceof JostleError && error.code === 'device-lost') run.failure ??= error;
        throw run.failure ?? error;
      }
    });
    this.last = done.catch(() => {}); // so a `sync` need not be awaited: the next call reports its failure too
    return done;
  }
}
