// Runs steps on a rig: many to a submit, with one look at the GPU's progress after each batch.
import { clamp } from '../model/arithmetic.js';
import type { Clock } from '../model/clock.js';
import { JostleError } from '../model/errors.js';
import type { StepParameters } from '../model/parameters.js';
import { tooCrowded } from '../model/limits.js';
import { unpack } from './layout.js';
import { MOST_WAVES, stagesOf, type Pacing, type StepStages } from './methods.js';
import { orderFullCells, sortLongChains } from './ordering.js';
import { CONTROL, type Rig } from './rig.js';
import { Schedule, TICKS } from './schedule.js';
import { shaders } from './shaders.js';
import { encodeDispatches, type Dispatch } from './workspace.js';

const { CONTACTS_FULL, SLICE_SPENT, UNORDERED, TOO_CROWDED } = shaders.drain.constants;

/** The GPU starts on these while the host encodes the next. */
const STEPS_A_SUBMIT = 32;
const SLICES_A_SUBMIT = 16;
/** Batches grow until they take about this long, so that a slow one never holds up an error or Ctrl-C. */
const BATCH_MS = 100;
/** Left to the drain: above the first a step gets more waves, and below the second one fewer. */
const MANY_PAIRS = 1024;
const FEW_PAIRS = 32;

export class Stepper {
  deepestChain = 0;
  /** The step of the next event, beyond which a caller's encoder must not run. */
  horizon = Infinity;
  private schedule!: Schedule;
  private stages?: StepStages;
  private pacing: Pacing;
  private batch = 1;
  /** Of a read-back from an idle GPU. It is timed once a batch has been slow. */
  private latencyMs?: number;

  constructor(
    private readonly rig: Rig,
    readonly clock: Clock,
    private readonly seed: number,
    waves = rig.count > 100_000 ? 2 : 0,
  ) {
    this.pacing = { waves, crowded: false };
  }

  configure(params: StepParameters): void {
    if (this.rig.configure(params, this.clock.step)) this.stages = undefined;
    this.schedule = new Schedule(this.rig, this.clock, params, this.seed);
  }

  /** The dispatches of one whole step. */
  get step(): Dispatch[] {
    const { move, buildList, search, respond } = this.parts;
    return [...move, ...buildList, ...search, ...respond];
  }

  /** Into a caller's encoder: as many of `steps` as can be planned now. */
  encode(encoder: GPUCommandEncoder, steps: number): void {
    this.schedule.planTo(this.horizon);
    encodeDispatches(encoder, this.step, Math.min(steps, TICKS));
  }

  async runTo(step: number): Promise<void> {
    while (this.clock.step < step) {
      const [before, started] = [this.clock.step, performance.now()];
      const steps = Math.min(step - before, this.batch);
      await this.runPlanned(steps, () => {
        for (let left = steps; left > 0; left -= STEPS_A_SUBMIT)
          this.rig.run(this.step, Math.min(left, STEPS_A_SUBMIT));
      });
      const done = this.clock.step - before;
      if (done === 0) throw new JostleError('gpu-error', 'The GPU did not carry out the steps it was given.');
      // After a stall the rest of a batch runs idle, so the next is kept short.
      const workMs = await this.withoutLatency(performance.now() - started);
      const affordable = done < steps ? done : Math.floor((BATCH_MS * done) / workMs);
      this.batch = clamp(affordable, 1, Math.min(TICKS, 4 * this.batch));
    }
  }

  /** Firefox answers a read-back from a timer of 100 ms, however little the GPU had to do. */
  private async withoutLatency(elapsedMs: number): Promise<number> {
    if (this.latencyMs === undefined && elapsedMs > BATCH_MS / 4) {
      const started = performance.now();
      await this.rig.fetch(['control']);
      this.latencyMs = performance.now() - started;
    }
    return Math.max(0, elapsedMs - (this.latencyMs ?? 0));
  }

  /** Lets `commands` run up to `steps` steps, and returns once the GPU stands between two steps. */
  async runPlanned(steps: number, commands?: () => void): Promise<void> {
    const before = this.clock.step;
    let control = await this.look(() => {
      this.schedule.planTo(this.clock.step + steps);
      commands?.();
    });
    while (control.stall !== 0) control = await this.recover(control.stall);
    this.deepestChain = control.deepest;
    if (this.clock.step > before) this.repace(control.last_drained);
  }

  private get parts(): StepStages {
    return (this.stages ??= stagesOf(this.rig, this.pacing));
  }

  private async look(commands: () => void): Promise<Record<string, number>> {
    const control = unpack(CONTROL, (await this.rig.fetch(['control'], commands))[0]);
    this.schedule.catchUp(control.step);
    return control;
  }

  /** Goes on with a stalled step from the stage that stalled, so that nothing drifts or counts twice. */
  private async recover(stall: number): Promise<Record<string, number>> {
    const { rig } = this;
    if (stall === TOO_CROWDED) throw tooCrowded();
    if (stall === UNORDERED) await (rig.method === 'stochastic' ? orderFullCells : sortLongChains)(rig);
    if (stall === UNORDERED || stall === SLICE_SPENT) {
      this.pace({ crowded: true });
      return this.look(() => {
        rig.setMember(shaders.drain, 'control', 'stall', SLICE_SPENT);
        rig.run(this.parts.resume, SLICES_A_SUBMIT);
      });
    }
    const list = stall === CONTACTS_FULL ? 'contacts' : 'neighbors';
    const lost = await rig.lostFrom(list);
    return this.look(() => {
      rig.grow(list, lost);
      this.stages = undefined;
      rig.setMember(shaders.drain, 'control', 'stall', 0);
      rig.setMember(shaders.drain, 'control', 'repeating', stall);
      const { buildList, search, respond } = this.parts;
      rig.run([...(list === 'neighbors' ? buildList : []), ...search, ...respond]);
    });
  }

  /** `leftOver` is the number of pairs that the waves of the last step left to the drain. */
  private repace(leftOver: number): void {
    if (this.rig.method === 'stochastic') return;
    const more = leftOver > 8 * MANY_PAIRS ? 4 : leftOver > MANY_PAIRS ? 1 : leftOver < FEW_PAIRS ? -1 : 0;
    this.pace({ waves: clamp(this.pacing.waves + more, 0, MOST_WAVES) });
  }

  private pace(change: Partial<Pacing>): void {
    const pacing = { ...this.pacing, ...change };
    if (pacing.waves !== this.pacing.waves || pacing.crowded !== this.pacing.crowded) this.stages = undefined;
    this.pacing = pacing;
  }
}
