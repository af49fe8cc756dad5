// A run in progress: its back end, its timeline, and the order in which calls get their turn.
import type { Scales } from '../analysis/measurement.js';
import { GpuEngine } from '../gpu/engine.js';
import type { Engine, Method } from '../model/engine.js';
import { JostleError, badInput, grouped, type Warning } from '../model/errors.js';
import { LIMITS } from '../model/limits.js';
import type { State } from '../scene/state.js';
import type { Timeline } from './timeline.js';

/** A call in the queue. */
interface Turn {
  /** The steps that submitted encoders had asked for when it was made. */
  encoded: Promise<number>;
}

export class Run {
  readonly gpu: GpuEngine | undefined;
  /** Spent on steps. */
  milliseconds = 0;
  /** The step that `step()` calls have asked for. Encoded steps come on top, and the GPU counts those. */
  private requested: number;
  private queue: Promise<unknown> = Promise.resolve();
  /** Calls in the queue that need the GPU to stand still. */
  private exclusive = 0;
  /** The last call in the queue, while it is a `sync` that has not begun. */
  private waitingSync?: { turn: Turn; done: Promise<void> };
  private failure: unknown;

  constructor(
    readonly method: Method,
    readonly start: State,
    readonly scales: Scales,
    readonly timeline: Timeline,
    readonly engine: Engine,
    /** Those that hold for the whole run. */
    readonly warnings: Warning[],
  ) {
    this.gpu = engine instanceof GpuEngine ? engine : undefined;
    this.requested = start.clock.step;
    this.applyEvents();
  }

  /** Runs `action` once every earlier call is done and all steps asked for so far, plus `steps`, are taken. */
  async inTurn<T>(action: () => T | Promise<T>, steps = 0): Promise<T> {
    if (this.requested + steps > LIMITS.step) throw badInput(`A run ends at step ${grouped(LIMITS.step)}.`);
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

  /** Whether steps in a caller's encoder may run at once, rather than wait for the next `sync`. */
  get isFree(): boolean {
    return this.exclusive === 0;
  }

  /** Takes steps in their turn, each by a call of `takeOne`. */
  takeSteps(steps: number, takeOne: () => Promise<void>): Promise<void> {
    const turn = this.inTurn(async () => {
      for (let k = 0; k < steps; k++) {
        const started = performance.now();
        await takeOne().catch((error: unknown) => Promise.reject((this.failure ??= error)));
        this.milliseconds += performance.now() - started;
        this.applyEvents();
      }
    });
    this.requested += steps;
    return turn;
  }

  applyEvents(): void {
    if (this.timeline.reach(this.engine.clock.step)) this.engine.configure(this.timeline.params);
    if (this.gpu) this.gpu.horizon = this.timeline.nextEventStep;
  }

  assertUsable(): void {
    if (this.failure) throw this.failure;
  }

  destroy(): void {
    this.failure = new JostleError('destroyed', 'The simulation has been destroyed.');
    this.engine.destroy();
  }

  // Asked now, so that encoders submitted after this call do not count towards it.
  private newTurn(): Turn {
    const encoded = this.gpu && !this.failure ? this.gpu.stepsAsked() : Promise.resolve(0);
    encoded.catch(() => {}); // reported in its turn
    return { encoded };
  }

  private enqueue<T>(turn: Turn, action: () => T | Promise<T>): Promise<T> {
    const { requested } = this;
    const done = this.queue.then(async () => {
      if (this.waitingSync?.turn === turn) this.waitingSync = undefined;
      try {
        this.assertUsable();
        await this.advance(requested, turn.encoded);
        const result = await action();
        this.assertUsable();
        return result;
      } catch (error) {
        if (error instanceof JostleError && error.code === 'device-lost') this.failure ??= error;
        throw this.failure ?? error;
      }
    });
    this.queue = done.catch(() => {}); // so a `sync` need not be awaited: the next call reports its failure too
    return done;
  }

  private async advance(requested: number, encoded: Promise<number>): Promise<void> {
    const { engine, timeline } = this;
    const [started, firstStep] = [performance.now(), engine.clock.step];
    try {
      const target = requested + (await encoded);
      do {
        await engine.runTo(Math.min(target, timeline.nextEventStep));
        this.assertUsable();
        this.applyEvents();
      } while (engine.clock.step < target);
    } catch (error) {
      // A step is left half done, so nothing more can be trusted.
      throw (this.failure ??= error);
    }
    if (engine.clock.step > firstStep) this.milliseconds += performance.now() - started;
  }
}
