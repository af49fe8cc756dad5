// Runs steps in batches, and reads the GPU's progress back once after each.
import { clamp } from '../../core/arithmetic.js';
import { JostleError } from '../../core/errors.js';
import type { Totals } from '../../core/tally.js';
import type { Clock } from '../../physics/clock.js';
import type { StepParameters } from '../../physics/parameters.js';
import { WATCHED, WATCH_EVERY, type Alarm } from '../alarm.js';
import type { Dispatch } from './dispatch.js';
import { readPistons, writePistons } from './forces.js';
import { memberOf, unpack } from './layout.js';
import { phasesOf, type Phases } from './phases.js';
import { Schedule, TICKS } from './schedule.js';
import { shaders } from './shaders.js';
import type { Pacing } from './stages.js';
import { STALLS, goOn } from './stalls.js';
import { populationIn } from './transfer.js';
import type { Handle } from './workspace.js';
import type { GpuWorld } from './world.js';

/** Batches grow until their work takes about this long, so that a slow one never holds up an error or Ctrl-C. */
const BATCH_MS = 100;
/** Pairs left to the drain: with more than the first number a step gets more waves, and with under the second one fewer. */
const MANY_PAIRS = 256;
const FEW_PAIRS = 4;
/** Each wave has a counter in every shard, after the shard's length. */
const MOST_WAVES = shaders.link.constants.COUNTERS - 1;
const { UNCHECKED, HELD } = shaders.watch.constants;

type Control = Record<string, number>;

/** Steps that have been submitted, and the read-back that follows them. */
interface Batch {
  first: number;
  end: number;
  read: Promise<Control>;
}

export class Stepper {
  mostWaves = 0;
  isHeld = false;
  private readonly alarm: Handle;
  schedule!: Schedule;
  private readonly pacing: Pacing;
  private made?: { key: string; phases: Phases; watch: Dispatch };
  private batch = 1;
  /** The discs of a new load lie in the order of their ids. */
  private isNew = true;
  /** The milliseconds of a read-back from an idle GPU. */
  private latencyMs?: number;

  constructor(
    private readonly world: GpuWorld,
    readonly clock: Clock,
    private readonly seed: number,
    waves = world.count > 100_000 ? 2 : Number(world.count > 10_000),
  ) {
    this.pacing = { waves, crowded: false };
    this.alarm = world
      .declare(shaders.watch, { alarm: 1 })
      .alarm.set({ limits: WATCHED.map(() => 2 ** 31 - 1) });
  }

  /** The world's counters began at 0, when the run's stood at `earlier`. */
  watch({ step, limits }: Alarm, earlier: Totals): void {
    this.alarm.set({
      limits: WATCHED.map((name) => Number(BigInt.asUintN(32, limits[name].from - earlier[name]))),
      a_check: WATCHED.map((name) => limits[name].aCheck),
      step,
    });
    this.world.buffers.control.setMember('watch', this.clock.step % WATCH_EVERY === 0 ? UNCHECKED : 0);
    this.isHeld = false;
  }

  /** Checks the alarm where that is due, and otherwise does nothing. */
  get check(): Dispatch[] {
    return [...this.stages.phases.beforeWatch, this.stages.watch];
  }

  /** So many steps from `first` on, as runs of dispatches with a check before each step that needs one. */
  *runs(first: number, steps: number): Iterable<[Dispatch[], times: number]> {
    for (let step = first, times; step < first + steps; step += times) {
      times = Math.min(first + steps - step, WATCH_EVERY - (step % WATCH_EVERY));
      const isDue = step % WATCH_EVERY === 0;
      const before = [...(isDue ? this.check : []), ...(isDue || this.isNew ? this.stages.phases.tidy : [])];
      this.isNew = false;
      if (before.length > 0) yield [before, 1];
      yield [this.step, times];
    }
  }

  configure(params: StepParameters): void {
    this.world.configure(params, this.clock.step);
    if (this.world.variant.PISTONS) writePistons(this.world, this.clock);
    this.schedule = new Schedule(this.world.buffers.ticks, this.clock, params, this.seed, this.world.rings);
  }

  get everyStage(): Dispatch[] {
    return [...this.check, ...this.stages.phases.tidy, ...this.step];
  }

  /** The dispatches of one whole step. */
  private get step(): Dispatch[] {
    const { move, buildList, search, respond } = this.stages.phases;
    return [...move, ...buildList, ...search, ...respond];
  }

  /** The next batch is queued while the last one's read-back is in flight, so the GPU never waits for the host. */
  async runTo(step: number): Promise<void> {
    if (step - this.clock.step > this.batch) this.latencyMs ??= await this.timeReadBack();
    let [batch, since]: [Batch | undefined, number] = [undefined, performance.now()];
    while (this.clock.step < step && !this.isHeld) {
      batch ??= this.queue(this.clock.step, step);
      const { first, end, read }: Batch = batch;
      batch = end < step && this.world.rings.steps > 1 ? this.queue(end, step) : undefined;
      const control = await read;
      // After a stall or the alarm, what was queued runs idle.
      if (control.step !== end >>> 0 || control.stall || control.watch === HELD)
        batch = void (await batch?.read);
      await this.conclude(control, first);
      if (this.isHeld) return;
      const done = Math.min(end, this.clock.step) - first;
      if (done === 0) throw new JostleError('gpu-error', 'The GPU did not carry out the steps it was given.');
      const workMs = Math.max(0, performance.now() - since - (this.latencyMs ?? 0));
      const affordable = done < end - first ? done : Math.floor((BATCH_MS * done) / workMs);
      [this.batch, since] = [clamp(affordable, 1, Math.min(TICKS, 4 * this.batch)), performance.now()];
    }
  }

  /** Two batches fit the rings together. */
  private queue(first: number, target: number): Batch {
    const end = Math.min(target, first + Math.min(this.batch, Math.ceil(this.world.rings.steps / 2)));
    const read = this.readControl(() => {
      this.schedule.planTo(end);
      for (const [dispatches, times] of this.runs(first, end - first)) this.world.run(dispatches, times);
    });
    // An error of the batch before it is thrown first.
    read.catch(() => {});
    return { first, end, read };
  }

  /** Takes one step, whose dispatches `run` submits. It gives them, unless the alarm has held the step back. */
  async stepThrough(run: (dispatches: Dispatch[]) => void): Promise<Dispatch[] | undefined> {
    const dispatches = [...this.runs(this.clock.step, 1)].flatMap(([dispatches]) => dispatches);
    await this.runPlanned(1, () => run(dispatches));
    return this.isHeld ? undefined : dispatches;
  }

  /** Lets `commands` run up to `steps` steps, and returns once the GPU stands between two steps. */
  async runPlanned(steps: number, commands?: () => void): Promise<void> {
    const before = this.clock.step;
    const control = await this.readControl(() => {
      this.schedule.planTo(this.clock.step + steps);
      commands?.();
    });
    return this.conclude(control, before);
  }

  /** Sees to any stall, and suits the waves to the steps since `before`. */
  private async conclude(control: Control, before: number): Promise<void> {
    while (control.stall !== 0) {
      const { stall } = control;
      await STALLS[stall].remedy?.(this.world);
      // A stochastic step stalls at its first crowd, and has a stage for crowds from then on. Other methods ignore this.
      this.pacing.crowded ||= STALLS[stall].goesOn.length > 0;
      control = await this.readControl(() => goOn(this.world, stall, this.stages.phases));
    }
    [this.mostWaves, this.isHeld] = [control.deepest, control.watch === HELD];
    if (this.clock.step === before) return;
    const drained = control.last_drained;
    const more = drained > 32 * MANY_PAIRS ? 4 : drained > MANY_PAIRS ? 1 : drained < FEW_PAIRS ? -1 : 0;
    this.pacing.waves = clamp(this.pacing.waves + more, 0, MOST_WAVES);
  }

  private get stages(): { phases: Phases; watch: Dispatch } {
    const { world, pacing, alarm } = this;
    const key = JSON.stringify([world.revision, pacing]);
    if (this.made?.key === key) return this.made;
    const watch = world.stage(shaders.watch, [1, 1], { bind: { alarm } });
    this.made = { key, phases: phasesOf(world, pacing), watch };
    return this.made;
  }

  private async readControl(commands?: () => void): Promise<Control> {
    const { world } = this;
    const { control: handle, population } = world.buffers;
    // Its buffer is replaced by `configure` alone, and never while steps are planned.
    const counts = { buffer: population.buffer, size: memberOf(population.layout, 'words').offset };
    const bytes = await world.fetch(world.variant.OPEN ? [handle, counts] : [handle], commands);
    const control = unpack(handle.layout, bytes[0]);
    if (bytes[1]) world.population = populationIn(population.layout, bytes[1]);
    this.schedule.catchUp(control.step);
    if (world.variant.PISTONS) readPistons(world, this.clock, bytes[0]);
    return control;
  }

  /** Firefox answers a read-back from a timer of 100 ms, however little the GPU had to do. */
  private async timeReadBack(): Promise<number> {
    const started = performance.now();
    await this.world.buffers.control.read();
    return performance.now() - started;
  }
}
