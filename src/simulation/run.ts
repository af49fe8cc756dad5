// A run in progress. The back end takes steps from one stop to the next, and at a stop the host has its say: it reviews
// how the discs move, carries out events, and makes room for more discs.
import type { Engine } from '../backends/engine.js';
import type { GpuEngine } from '../backends/gpu/engine.js';
import { BUSY_MS, yieldToEventLoop } from '../backends/host/busy.js';
import { JostleError, type Warning } from '../core/errors.js';
import { Amounts } from '../measure/amounts.js';
import type { Scales } from '../measure/measurement.js';
import { withCount } from '../scene/census.js';
import { refuseMethod } from '../scene/forces/ranged.js';
import { deriveParameters, fullDtOf, type Derived } from '../scene/parameters.js';
import { clockIn, discsIn, isMuchStiffer, springsIn } from '../scene/rescale.js';
import type { State, Tuning } from '../scene/state.js';
import { carryOutOrSkip } from './events/carry-out.js';
import { Timeline } from './events/timeline.js';
import { Loader, progressOf, type Coming, type FullLoad, type Held } from './loader.js';
import type { Blocks } from './results/blocks.js';
import type { HitReader } from './results/hits.js';
import type { Standing } from './results/bonds.js';
import { Reviewer } from './reviewer.js';

interface Stepping {
  /** Whether no caller's encoder may be adding steps, so that a reading is of a known step. */
  standsStill?: boolean;
  /** Takes steps in place of the back end's own `runTo`. */
  stepTo?: (step: number) => Promise<void>;
}

/** Warnings about the device or the file that a run was opened with, which do not hold for its checkpoints. */
const OF_THIS_OPENING = ['inexact-device', 'method-assumed'];

export class Run {
  tuning: Tuning;
  /** The parameters of a full step, and what rounding has moved in them. */
  derived: Derived;
  readonly timeline: Timeline;
  readonly reviewer: Reviewer;
  readonly loader: Loader;
  readonly amounts: Amounts;
  /** For the errors of means, once `resetAverages` has been called. */
  blocks?: Blocks;
  /** Those that hold for the whole run. */
  readonly warnings: Warning[];
  /** What `advance` has been asked for beyond its last step. */
  carry: number;
  /** Spent on steps. */
  milliseconds = 0;
  removedByEdits = 0;
  /** What has ended the run. */
  failure: unknown;
  private stop: number;
  private yieldAt = 0;

  constructor(
    readonly start: State,
    derived: Derived,
    load: FullLoad,
    readonly engine: Engine,
    /** The same engine, where it is the GPU's. */
    readonly gpu: GpuEngine | undefined,
    readonly hits: HitReader | undefined,
  ) {
    const { method, units, setup, coefficient, census, conditions, auto, activity } = start;
    this.tuning = { method, units, setup, coefficient, census, conditions, auto, activity };
    this.derived = derived;
    this.timeline = new Timeline(start, fullDtOf(start));
    this.reviewer = new Reviewer(engine, start);
    this.loader = new Loader(engine, load, derived.params, start.expected, gpu?.device.limits);
    this.amounts = new Amounts(start.clock.step);
    [this.warnings, this.carry, this.stop] = [[...start.warnings], start.carry, start.clock.step];
  }

  get step(): number {
    return this.engine.clock.step;
  }

  get time(): number {
    return this.timeline.timeAt(this.step);
  }

  /** Its census has the present count. */
  get scales(): Scales {
    const [{ units, setup, census }, { count }] = [this.tuning, this.engine.population];
    return { units, setup, census: count === census.count ? census : withCount(census, count) };
  }

  /** What the forces at a distance are worked out from. It reads all discs back. */
  async standing(): Promise<Standing> {
    const discs = await this.engine.read();
    return {
      tuning: this.tuning,
      params: this.derived.params,
      discs,
      bonds: await this.loader.bondsAmong(discs),
    };
  }

  /** All that a checkpoint holds. */
  async state(): Promise<State> {
    const { engine, timeline, start } = this;
    return {
      ...this.tuning,
      ...(await this.loader.held()),
      progress: this.loader.load.progress && progressOf(engine),
      expected: start.expected,
      clock: engine.clock,
      epoch: timeline.epoch,
      carry: this.carry,
      review: await this.reviewer.state(),
      events: timeline.pending,
      warnings: this.warnings.filter(({ code }) => !OF_THIS_OPENING.includes(code)),
    };
  }

  /** The target may change at a stop. */
  async runTo(target: () => number, { standsStill = true, stepTo }: Stepping = {}): Promise<void> {
    const { engine } = this;
    const [started, first, blocks] = [performance.now(), this.step, standsStill ? this.blocks : undefined];
    const toNextStop = async (): Promise<void> => {
      const step = Math.min(target(), this.stop, blocks?.next ?? Infinity);
      await (stepTo ? stepTo(step) : engine.runTo(step));
      this.assertUsable();
      if (blocks && this.step >= blocks.next) await blocks.note();
      if (this.step >= this.stop) await this.arrive();
      else if (engine.isHeld && this.step < step) await this.arrive(true);
      // Stops may come so often that a CPU back end never sees cause to pause.
      if (this.gpu || performance.now() < Math.max(started + BUSY_MS, this.yieldAt)) return;
      await yieldToEventLoop();
      this.yieldAt = performance.now() + BUSY_MS;
    };
    do await this.orFail(toNextStop());
    while (this.step < target());
    if (this.step > first) this.milliseconds += performance.now() - started;
  }

  /** At a stop, or where the back end's alarm has rung. */
  async arrive(isAlarm = false): Promise<void> {
    const { timeline, reviewer, step } = this;
    // A caller's encoders must wait until all this is done.
    if (this.gpu) this.gpu.horizon = step;
    const due = timeline.takeDue(step, this.tuning.auto.dt, this.tuning.conditions);
    if (isAlarm || step >= reviewer.next) await this.adopt(await reviewer.review(this));
    for (const event of due) await carryOutOrSkip(this, event);
    await this.prepare();
  }

  /** Goes on under another tuning. If it has other units, other bonds, or discs come that need it, the back end is loaded anew. */
  async adopt(
    tuning: Tuning,
    derived = this.derive(tuning),
    coming?: Coming,
    bonded?: Pick<Held, 'bonds'>,
  ): Promise<void> {
    const { engine, timeline, loader } = this;
    const [before, dt] = [this.tuning.units, fullDtOf(tuning)];
    const isRescaled = tuning.units !== before;
    const { sampleEvery } = this.derived.params;
    if (isRescaled || dt !== timeline.dt || derived.params.sampleEvery !== sampleEvery) {
      const impulses = isRescaled ? await engine.obstacleImpulses() : undefined;
      this.amounts.settle(
        { step: this.step, run: (await engine.totals()).run, impulses },
        before,
        timeline.dt,
        sampleEvery,
      );
      timeline.changeDt(dt, this.step);
    }
    if (isRescaled) {
      await this.hits?.rescale(engine, this.tuning, tuning.units);
      const { discs, springs, bonds } = { ...(await loader.held()), ...bonded };
      const held = {
        bonds,
        discs: discsIn(tuning, before, discs),
        springs: springs && springsIn(tuning, this.tuning, springs),
      };
      Object.assign(engine.clock, clockIn(tuning, before, engine.clock));
      await loader.reload(tuning, derived.params, coming, held);
    } else if (bonded || isMuchStiffer(tuning, this.tuning)) {
      const held = { ...(await loader.held()), ...bonded };
      if (isMuchStiffer(tuning, this.tuning)) held.springs = springsIn(tuning, this.tuning, held.springs!);
      await loader.reload(tuning, derived.params, coming, held);
    } else if (coming || derived !== this.derived) await loader.fit(tuning, derived.params, coming);
    [this.tuning, this.derived] = [tuning, derived];
    if (isRescaled) await this.reviewer.restart(this.time);
  }

  /** Gets the back end ready for the next step, and works out where it must stop. */
  async prepare(): Promise<void> {
    const { timeline, loader, tuning, step } = this;
    const full = this.derived.params;
    if (step >= loader.due) await this.orFail(loader.fit(tuning, full));
    const shortDt = tuning.auto.dt ? timeline.shortDt(step, full.dt) : undefined;
    loader.configure(shortDt ? deriveParameters(tuning, shortDt).params : full);
    this.reviewer.setAlarm();
    this.stop = Math.min(timeline.nextStop(step, tuning.auto.dt), this.reviewer.next, loader.due);
    if (this.gpu) this.gpu.horizon = this.stop;
  }

  /** For work that leaves the run half changed if it fails, so that nothing more can be trusted. */
  orFail<T>(work: Promise<T>): Promise<T> {
    return work.catch((error: unknown) => Promise.reject((this.failure ??= error)));
  }

  assertUsable(): void {
    if (this.failure) throw this.failure;
  }

  destroy(): void {
    this.failure = new JostleError('destroyed', 'The simulation has been destroyed.');
    this.engine.destroy();
  }

  /** Most reviews change nothing but the activity, on which no parameter depends. */
  private derive(tuning: Tuning): Derived {
    const isSame = (['method', 'units', 'setup', 'census', 'conditions'] as const).every(
      (key) => tuning[key] === this.tuning[key],
    );
    if (!isSame) return deriveParameters(tuning);
    // Sources may have brought more discs than the method takes.
    refuseMethod(tuning, this.derived.params.ranged?.reach !== undefined);
    return this.derived;
  }
}
