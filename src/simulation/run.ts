// A run in progress: its back end, its timeline, and the order in which calls get their turn.
import type { Scales } from '../analysis/measurement.js';
import type { GpuEngine } from '../gpu/engine.js';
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

const tooLong = (): JostleError => badInput(`A run ends at step ${grouped(LIMITS.step)}.`);

export class Run {
  /** Those that hold for the whole run. */
  readonly warnings: Warning[];
  /** What `advance` has been asked for beyond its last step. */
  carry: number;
  /** Spent on steps. */
  milliseconds = 0;
  /** The step that `step()` calls have asked for. Encoded steps come on top, and the GPU counts those. */
  private requested: number;
  /** Steps that `advance` calls have taken, which come on top too. */
  private advanced = 0;
  /** Where the timeline must next have its say. */
  private stop = Infinity;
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
    /** The same engine, where it is the GPU's. */
    readonly gpu?: GpuEngine,
  ) {
    this.warnings = [...start.warnings];
    this.carry = start.carry;
    this.requested = start.clock.step;
    this.setHorizon();
  }

  /** Runs `action` once every earlier call is done and all steps asked for so far, plus `steps`, are taken. */
  async inTurn<T>(action: () => T | Promise<T>, steps = 0): Promise<T> {
    if (this.requested + this.advanced + steps > LIMITS.step) throw tooLong();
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
        await this.applyEvents();
      }
    });
    this.requested += steps;
    return turn;
  }

  /** In a turn: runs for so much simulated time, or for `mostSteps` if they come first. Returns the steps taken. */
  async advance(time: number, mostSteps: number): Promise<number> {
    const { engine, timeline } = this;
    const first = engine.clock.step;
    const end = timeline.timeAt(first) + this.carry + time;
    if (first + Math.min(mostSteps, timeline.stepsUntil(end, first)) > LIMITS.step) throw tooLong();
    for (let step = first; ; step = engine.clock.step) {
      const left = timeline.stepsUntil(end, step);
      if (timeline.autoDt ? left <= 0 : left < 1) this.carry = end - timeline.timeAt(step);
      if ((timeline.autoDt ? left <= 0 : left < 1) || step === first + mostSteps) return step - first;
      if (timeline.autoDt && left <= 1) {
        timeline.endOn(end, step);
        await this.applyEvents();
      }
      // Under "auto" the last step is taken by itself, whether or not it is a whole one.
      const whole = timeline.autoDt ? Math.max(1, Math.ceil(left) - 1) : Math.floor(left);
      await this.runTo(Math.min(step + whole, first + mostSteps, this.stop));
      this.advanced += engine.clock.step - step;
    }
  }

  async applyEvents(): Promise<void> {
    const { engine, timeline } = this;
    if (await timeline.reach(engine.clock, () => engine.totals())) engine.configure(timeline.params);
    this.setHorizon();
  }

  assertUsable(): void {
    if (this.failure) throw this.failure;
  }

  destroy(): void {
    this.failure = new JostleError('destroyed', 'The simulation has been destroyed.');
    this.engine.destroy();
  }

  private setHorizon(): void {
    this.stop = this.timeline.nextStop(this.engine.clock.step);
    if (this.gpu) this.gpu.horizon = this.stop;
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
        await this.runTo(turn.encoded.then((encoded) => requested + this.advanced + encoded));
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

  private async runTo(step: number | Promise<number>): Promise<void> {
    const { engine } = this;
    const [started, firstStep] = [performance.now(), engine.clock.step];
    try {
      const target = await step;
      do {
        await engine.runTo(Math.min(target, this.stop));
        this.assertUsable();
        await this.applyEvents();
      } while (engine.clock.step < target);
    } catch (error) {
      // A step is left half done, so nothing more can be trusted.
      throw (this.failure ??= error);
    }
    if (engine.clock.step > firstStep) this.milliseconds += performance.now() - started;
  }
}
