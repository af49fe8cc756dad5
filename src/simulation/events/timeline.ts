// The time that a run's steps add up to, and its events: those that have happened, and those to come.
import { clamp } from '../../core/arithmetic.js';
import { LIMITS } from '../../core/limits.js';
import { fixesStep } from '../../scene/check-events.js';
import type { Conditions, SceneEvent } from '../../scene/schema.js';
import type { State } from '../../scene/state.js';
import { History } from './history.js';

/** A time that is nearer than this share of a step to a step's end is taken to be that end. */
const NEAR_MISS = 1e-6;

export class Timeline {
  epoch: State['epoch'];
  readonly history: History;
  /** Whether one of the scene's events gives a `dt` or a `contactTime`. */
  readonly hasFixedSteps: boolean;
  /** The next is last, where taking it off costs nothing. */
  private readonly atSteps: SceneEvent[];
  private readonly atTimes: SceneEvent[];

  constructor(
    { epoch, events, conditions }: State,
    /** Of a full step, in the user's units. */
    public dt: number,
  ) {
    this.epoch = epoch;
    this.hasFixedSteps = events.some(fixesStep);
    this.history = new History(conditions);
    this.atSteps = events.filter(({ step }) => step !== undefined).reverse();
    this.atTimes = events.filter(({ time }) => time !== undefined).reverse();
  }

  get pending(): SceneEvent[] {
    return [...this.atSteps.toReversed(), ...this.atTimes.toReversed()];
  }

  timeAt(step: number): number {
    return this.epoch.time + (step - this.epoch.step) * this.dt;
  }

  changeDt(dt: number, step: number): void {
    [this.epoch, this.dt] = [{ step, time: this.timeAt(step) }, dt];
  }

  /** With their fraction. */
  stepsUntil(time: number, step: number): number {
    const steps = (time - this.epoch.time) / this.dt - (step - this.epoch.step);
    return Math.abs(steps - Math.round(steps)) < NEAR_MISS ? Math.round(steps) : steps;
  }

  /** The step at which an event is due. A `dt` that chooses itself ends on an event's time, by one shorter step. */
  nextStop(step: number, autoDt: boolean): number {
    const steps = this.stepsUntilTimed(step);
    const whole = autoDt ? Math.max(1, Math.floor(steps)) : Math.ceil(steps);
    return Math.min(this.atSteps.at(-1)?.step ?? Infinity, step + whole);
  }

  /** The whole `dt` of that shorter step, if it is the next. Both its ends are rounded, so that no error adds up. */
  shortDt(step: number, wholeDt: number): number | undefined {
    if (this.stepsUntilTimed(step) >= 1) return undefined;
    const whole = (time: number): number => Math.round((time / this.dt) * wholeDt);
    return clamp(whole(this.atTimes.at(-1)!.time!) - whole(this.timeAt(step)), 1, wholeDt);
  }

  /** Takes the events that are due off the list. The ends of frames have no more to do than to set the time. */
  takeDue(step: number, autoDt: boolean, conditions: Conditions): SceneEvent[] {
    const due: SceneEvent[] = [];
    while (this.stepsUntilTimed(step) <= 0) {
      const event = this.atTimes.pop()!;
      const { time, every, count = 1 } = event;
      if (autoDt) this.epoch = { step, time: time! };
      if (every === undefined) due.push(event);
      else if (autoDt) this.record({ ...event, count: 1 }, conditions);
      // Frames too short to tell apart would hold the run at this step.
      if (count > 1 && every! > NEAR_MISS * this.dt)
        this.expect({ ...event, time: time! + every!, count: count - 1 });
    }
    while (this.atSteps.at(-1)?.step === step) due.push(this.atSteps.pop()!);
    return due;
  }

  /** `before` is what was in force until the event. */
  record(event: SceneEvent, before: Conditions): void {
    this.history.add(event, before, LIMITS.events - this.atSteps.length - this.atTimes.length);
  }

  /** Adds an event at a time. */
  expect(event: SceneEvent): void {
    this.atTimes.splice(this.atTimes.findLastIndex(({ time }) => time! > event.time!) + 1, 0, event);
  }

  awaits(event: SceneEvent): boolean {
    return this.atTimes.lastIndexOf(event) >= 0;
  }

  cancel(event: SceneEvent): void {
    this.atTimes.splice(this.atTimes.lastIndexOf(event), 1);
  }

  private stepsUntilTimed(step: number): number {
    return this.atTimes.length > 0 ? this.stepsUntil(this.atTimes.at(-1)!.time!, step) : Infinity;
  }
}
