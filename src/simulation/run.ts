// A run in progress: its back end, its timeline, and the order in which calls get their turn.
import type { Engine, Load } from '../backends/engine.js';
import type { GpuEngine } from '../backends/gpu/engine.js';
import { JostleError, badInput, grouped, type Warning } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import type { Method } from '../core/methods.js';
import type { Scales } from '../measure/measurement.js';
import { exchangesDiscs } from '../physics/parameters.js';
import { withCount } from '../scene/newcomers.js';
import type { Edits, SceneEvent } from '../scene/schema.js';
import type { State } from '../scene/state.js';
import { carryOut, planEdits, skippedEdit, type Plan } from './events/edits.js';
import type { Timeline } from './events/timeline.js';
import { Stock } from './loader.js';
import type { Blocks } from './results/blocks.js';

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
  removedByEdits = 0;
  readonly stock: Stock;
  /** That of a call, which has checked it, on its way through the timeline. */
  private planned?: { event: SceneEvent; plan: Plan };
  /** For the errors of means, once `resetAverages` has been called. */
  blocks?: Blocks;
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
    load: Load,
    readonly timeline: Timeline,
    readonly engine: Engine,
    /** The same engine, where it is the GPU's. */
    readonly gpu: GpuEngine | undefined,
    readonly reportsHits: boolean,
  ) {
    this.warnings = [...start.warnings];
    this.carry = start.carry;
    this.requested = start.clock.step;
    this.stock = new Stock(engine, load, gpu?.device.limits);
  }

  /** Its census has the present count. */
  get scales(): Scales {
    const [{ units, setup }, { census }, { count }] = [this.start, this.timeline, this.engine.population];
    return { units, setup, census: count === census.count ? census : withCount(census, count) };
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
    const { engine, timeline, stock } = this;
    const hasChanged = await timeline.reach(engine.clock, {
      totals: () => engine.totals(),
      count: () => engine.population.count,
      edit: (event) => this.applyEdits(event),
    });
    const { params, census } = timeline;
    if (hasChanged) engine.configure(params);
    const isOpen = stock.load.progress !== undefined || exchangesDiscs(params);
    if (!isOpen) stock.due = Infinity;
    else if (hasChanged || engine.clock.step >= stock.due) await stock.take(params, census);
    this.setHorizon();
  }

  /** In a turn: carries out a caller's edits, or refuses them and leaves the run as it was. Returns the new ids. */
  async edit(edits: Edits): Promise<Uint32Array> {
    const plan = await planEdits(this, edits);
    if (plan.faults.length > 0) throw badInput(plan.faults[0]);
    if (!plan.add && !plan.update && !plan.remove) return plan.ids;
    this.planned = { event: { step: this.engine.clock.step, set: {}, ...edits }, plan };
    this.timeline.addEdits(this.planned.event);
    await this.applyEvents().catch((error: unknown) => Promise.reject((this.failure ??= error)));
    return plan.ids;
  }

  /** What a scene's event asks for may have become impossible, which must not end the run. */
  private async applyEdits(event: SceneEvent): Promise<void> {
    const asFault = (error: unknown): Plan => {
      if (error instanceof JostleError && error.code === 'bad-input')
        return { ids: new Uint32Array(0), faults: [error.message] };
      throw error;
    };
    const plan =
      this.planned?.event === event ? this.planned.plan : await planEdits(this, event).catch(asFault);
    if (plan.faults.length > 0 && !this.warnings.some(({ code }) => code === 'skipped-edit'))
      this.warnings.push(skippedEdit(this.engine.clock.step, plan.faults[0]));
    await carryOut(this, plan);
  }

  assertUsable(): void {
    if (this.failure) throw this.failure;
  }

  destroy(): void {
    this.failure = new JostleError('destroyed', 'The simulation has been destroyed.');
    this.engine.destroy();
  }

  private setHorizon(): void {
    this.stop = Math.min(this.timeline.nextStop(this.engine.clock.step), this.stock.due);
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
      // While a caller's encoders may be adding steps, a reading would be of no known step.
      const blocks = this.isFree ? undefined : this.blocks;
      do {
        await engine.runTo(Math.min(target, this.stop, blocks?.next ?? Infinity));
        this.assertUsable();
        if (blocks && engine.clock.step >= blocks.next) await blocks.note();
        await this.applyEvents();
      } while (engine.clock.step < target);
    } catch (error) {
      // A step is left half done, so nothing more can be trusted.
      throw (this.failure ??= error);
    }
    if (engine.clock.step > firstStep) this.milliseconds += performance.now() - started;
  }
}
