import type { Census } from '../../core/discs.js';
import type { Warning } from '../../core/errors.js';
import type { Method } from '../../core/methods.js';
import type { Totals } from '../../core/tally.js';
import type { Clock } from '../../physics/clock.js';
import type { StepParameters } from '../../physics/parameters.js';
import { censusOf, kindOf, widened } from '../../scene/newcomers.js';
import { surveyOf } from '../../scene/obstacles.js';
import { ParameterBuilder } from '../../scene/parameters.js';
import {
  hasEdits,
  type Change,
  type Conditions,
  type Obstacle,
  type SceneEvent,
} from '../../scene/schema.js';
import { suppliesOf } from '../../scene/sources.js';
import { changed, isAutoAfter, isSame, type State } from '../../scene/state.js';
import { userDt } from '../../scene/units.js';
import { Reviewer } from '../tuner.js';
import { Agenda } from './event-queue.js';
import { History } from './history.js';

/** What a timeline asks of the discs. */
export interface DiscAccess {
  /** Only where a decision needs them. */
  totals(): Promise<{ run: Totals; state: Totals }>;
  count(): number;
  edit(event: SceneEvent): Promise<void>;
}

const bodiesAmong = (obstacles: Obstacle[]): Obstacle[] =>
  surveyOf(obstacles).bodies.map((index) => obstacles[index]);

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
    method: Method,
  ) {
    const builder = (this.builder = new ParameterBuilder(state, state.census, method));
    const agenda = (key: 'step' | 'time'): Agenda =>
      new Agenda(
        state.events.filter((event) => event[key] !== undefined),
        ({ set }) => builder.longestDtFor(set),
      );
    [this.atSteps, this.atTimes] = [agenda('step'), agenda('time')];
    this.history = new History(state.conditions);
    this.reviewer = new Reviewer(state, () => builder.census, method);
    ({ conditions: this.conditions, autoDt: this.autoDt, epoch: this.epoch } = state);
    this.derive();
  }

  get dt(): number {
    return userDt(this.state.units, this.wholeDt);
  }

  get census(): Census {
    return this.builder.census;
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

  /** The same for an event that only edits discs, and has been checked against them. */
  addEdits(event: SceneEvent): void {
    this.atSteps.putFirst(event);
  }

  /** Takes in discs that the census may not cover. `reach` then derives the parameters anew. */
  widen(newcomers: Census): void {
    this.builder.census = widened(this.census, newcomers);
  }

  /** Under `dt: "auto"`, makes the next step end on `time`, unless an event does. A replay needs that as an event too. */
  endOn(time: number, step: number): void {
    if (this.stepsUntil(time, step) < this.stepsUntilTimed(step)) this.atTimes.putFirst({ time, set: {} });
  }

  /** Applies the events and the review of the clock's step. Returns whether `params` have changed. */
  async reach(clock: Clock, discs: DiscAccess): Promise<boolean> {
    const { step } = clock;
    const { totals, count } = discs;
    const [before, census, wasAuto] = [this.conditions, this.census, this.autoDt];
    let time = this.timeAt(step);
    let sums: Awaited<ReturnType<typeof totals>> | undefined;
    if (this.reviewer.isDue(step, this.params, wasAuto)) {
      sums = await totals();
      this.reviewer.countCollisions(sums.run, time, count());
      this.conditions = this.reviewer.stopCrushingWalls(this.conditions, this.params, sums.run);
    }

    let hadEvents = false;
    const apply = async (event: SceneEvent): Promise<void> => {
      this.apply(event, clock);
      if (!hasEdits(event)) return;
      await discs.edit(event);
      sums = undefined;
    };
    for (; this.stepsUntilTimed(step) <= 0; hadEvents = true) {
      if (wasAuto) time = this.atTimes.next!.time!;
      await apply(this.atTimes.take());
    }
    for (; this.atSteps.next?.step === step; hadEvents = true) await apply(this.atSteps.take());

    const chooses = this.autoDt && (hadEvents || sums !== undefined);
    if (chooses) {
      const suitable = this.reviewer.chooseDt(
        this.conditions,
        clock,
        (sums ?? (await totals())).state,
        count(),
      );
      const dt = this.builder.nearestDt(suitable, this.conditions);
      if (dt !== this.conditions.dt) this.conditions = { ...this.conditions, dt };
    }
    const [dt, params] = [this.dt, this.params];
    if (this.conditions !== before || this.census !== census) this.derive();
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

  /** A body that is set again as it was goes on from where it is, and so does an emitter at its place in the list. */
  private noteStarts({ obstacles, emitters }: Change, { since, time }: Clock): void {
    if (obstacles) {
      const earlier: unknown[] = bodiesAmong(this.conditions.obstacles);
      since.bodies = bodiesAmong(obstacles).map((body) => {
        const place = earlier.findIndex((one) => isSame(one, body));
        if (place < 0) return time;
        earlier[place] = undefined;
        return since.bodies[place] ?? 0;
      });
    }
    if (emitters) {
      const isKept = (k: number): boolean => isSame(emitters[k], this.conditions.emitters?.[k]);
      since.emitters = emitters.map((_, k) => (isKept(k) ? (since.emitters[k] ?? 0) : time));
    }
  }

  private apply(event: SceneEvent, clock: Clock): void {
    const { units, setup } = this.state;
    const area = (setup.box.x.size * setup.box.y.size) / units.perLength / units.perLength;
    // A scene that had sources has allowed for their count.
    const counted = suppliesOf(this.conditions).length > 0 && { count: 1 };
    for (const supply of suppliesOf(event.set))
      this.widen({ ...censusOf(kindOf(supply, area), units), ...counted });
    this.noteStarts(event.set, clock);
    this.history.add(event, this.conditions);
    this.conditions = changed(this.conditions, event.set);
    this.autoDt = isAutoAfter(this.autoDt, event.set);
  }

  private derive(): void {
    ({ params: this.params, warnings: this.warnings } = this.builder.derive(this.conditions, this.autoDt));
    this.wholeDt = this.params.dt;
  }
}
