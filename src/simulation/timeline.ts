import type { Clock } from '../model/clock.js';
import type { Census } from '../model/discs.js';
import type { Method } from '../model/engine.js';
import type { Warning } from '../model/errors.js';
import type { StepParameters } from '../model/parameters.js';
import type { Totals } from '../model/tally.js';
import { ParameterBuilder } from '../scene/parameters.js';
import type { Change, Conditions, SceneEvent } from '../scene/schema.js';
import { changed, isAutoAfter, type State } from '../scene/state.js';
import { userDt } from '../scene/units.js';
import { Agenda } from './agenda.js';
import { History } from './history.js';
import { Reviewer } from './review.js';

/** A run's conditions as its events and reviews change them, and the time that its steps add up to. */
export class Timeline {
  conditions: Conditions;
  autoDt: boolean;
  /** For the next step, which is shorter than `dt` where it must end on an event's time. */
  params!: StepParameters;
  /** About values of the present conditions that rounding has moved. */
  warnings!: Warning[];
  epoch: State['epoch'];
  readonly reviewer: Reviewer;
  private wholeDt!: number;
  private readonly history: History;
  private readonly atSteps: Agenda;
  private readonly atTimes: Agenda;
  private readonly builder: ParameterBuilder;

  constructor(
    private readonly state: State,
    census: Census,
    method: Method,
  ) {
    const builder = (this.builder = new ParameterBuilder(state, census));
    const agenda = (key: 'step' | 'time'): Agenda =>
      new Agenda(
        state.events.filter((event) => event[key] !== undefined),
        ({ set }) => builder.longestDtFor(set),
      );
    [this.atSteps, this.atTimes] = [agenda('step'), agenda('time')];
    this.history = new History(state.conditions);
    this.reviewer = new Reviewer(state, census, method);
    ({ conditions: this.conditions, autoDt: this.autoDt, epoch: this.epoch } = state);
    this.derive();
  }

  get dt(): number {
    return userDt(this.state.units, this.wholeDt);
  }

  get past(): SceneEvent[] {
    return this.history.events;
  }

  get pending(): SceneEvent[] {
    return [...this.atSteps.events, ...this.atTimes.events];
  }

  timeAt(step: number): number {
    return this.epoch.time + (step - this.epoch.step) * this.dt;
  }

  /** The steps from `step` until `time`, with their fraction. Times are compared in whole units, so none is a near miss. */
  stepsUntil(time: number, step: number): number {
    const whole = (time: number): number => Math.round(time / userDt(this.state.units, 1));
    return (whole(time) - whole(this.epoch.time)) / this.wholeDt - (step - this.epoch.step);
  }

  /** How far the back end may run from `step` before `reach` must be called. */
  nextStop(step: number): number {
    const steps = this.stepsUntilTimed(step);
    return Math.min(
      this.atSteps.next?.step ?? Infinity,
      step + (this.autoDt ? Math.max(1, Math.floor(steps)) : Math.ceil(steps)),
      this.reviewer.nextReview(step, this.params, this.autoDt),
    );
  }

  /** Puts a change first among the pending events, unless it or a later one would then not fit. */
  add(step: number, change: Change): void {
    const conditions = changed(this.conditions, change);
    // A later event can only clash with it over the length of a step. Mostly that is ruled out with no walk over them.
    const bounds = [this.atSteps.bounds, this.atTimes.bounds];
    const longestSet = Math.max(conditions.dt, ...bounds.map((bound) => bound.longestSet));
    const allowed = Math.min(
      this.builder.longestDtFor(conditions),
      ...bounds.map((bound) => bound.longestAllowed),
    );
    const isSafe = longestSet + userDt(this.state.units, 1) <= allowed;
    const autoDt = isAutoAfter(this.autoDt, change);
    this.builder.check({
      conditions,
      autoDt,
      epoch: { step, time: this.timeAt(step) },
      events: isSafe ? [] : this.pending,
    });
    this.atSteps.putFirst({ step, set: change });
  }

  /** Under `dt: "auto"`, makes the next step end on `time`, unless an event does. A replay needs that as an event too. */
  endOn(time: number, step: number): void {
    if (this.stepsUntil(time, step) < this.stepsUntilTimed(step)) this.atTimes.putFirst({ time, set: {} });
  }

  /**
   * Applies the events and the review of the clock's step. `totals` is called only where a decision needs the discs.
   * Returns whether `params` have changed.
   */
  async reach(clock: Clock, totals: () => Promise<{ run: Totals; state: Totals }>): Promise<boolean> {
    const { step } = clock;
    const [before, wasAuto] = [this.conditions, this.autoDt];
    let time = this.timeAt(step);
    let sums: Awaited<ReturnType<typeof totals>> | undefined;
    if (this.reviewer.isDue(step, this.params, wasAuto)) {
      sums = await totals();
      this.reviewer.countCollisions(sums.run, time);
      this.conditions = this.reviewer.stopCrushingWalls(this.conditions, this.params, sums.run);
    }

    let hadEvents = false;
    for (; this.stepsUntilTimed(step) <= 0; hadEvents = true) {
      if (wasAuto) time = this.atTimes.next!.time!;
      this.apply(this.atTimes.take());
    }
    for (; this.atSteps.next?.step === step; hadEvents = true) this.apply(this.atSteps.take());

    const chooses = this.autoDt && (hadEvents || sums !== undefined);
    if (chooses) {
      const suitable = this.reviewer.chooseDt(this.conditions, clock, (sums ?? (await totals())).state);
      const dt = this.builder.nearestDt(suitable, this.conditions);
      if (dt !== this.conditions.dt) this.conditions = { ...this.conditions, dt };
    }
    const [dt, params] = [this.dt, this.params];
    if (this.conditions !== before) this.derive();
    if (this.dt !== dt || chooses || (wasAuto && hadEvents)) this.epoch = { step, time };

    const steps = this.stepsUntilTimed(step);
    const wanted = this.autoDt && steps < 1 ? Math.max(1, Math.round(steps * this.wholeDt)) : this.wholeDt;
    if (wanted !== this.params.dt)
      this.params = this.builder.derive(this.conditions, this.autoDt, wanted).params;
    return this.params !== params;
  }

  private stepsUntilTimed(step: number): number {
    return this.atTimes.next ? this.stepsUntil(this.atTimes.next.time!, step) : Infinity;
  }

  private apply(event: SceneEvent): void {
    this.history.add(event, this.conditions);
    this.conditions = changed(this.conditions, event.set);
    this.autoDt = isAutoAfter(this.autoDt, event.set);
  }

  private derive(): void {
    ({ params: this.params, warnings: this.warnings } = this.builder.derive(this.conditions, this.autoDt));
    this.wholeDt = this.params.dt;
  }
}
