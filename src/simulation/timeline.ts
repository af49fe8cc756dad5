import type { Census } from '../model/discs.js';
import type { Warning } from '../model/errors.js';
import type { StepParameters } from '../model/parameters.js';
import { ParameterBuilder } from '../scene/parameters.js';
import type { Change, Conditions, SceneEvent } from '../scene/schema.js';
import { changed, type State } from '../scene/state.js';
import { userDt } from '../scene/units.js';

/** A run's conditions as its events change them, and the time that its steps add up to. */
export class Timeline {
  conditions: Conditions;
  params: StepParameters;
  /** About values of the present conditions that rounding has moved. */
  warnings: Warning[];
  epoch: State['epoch'];
  readonly past: SceneEvent[] = [];
  /** The pending events with the next one last, where taking it off costs nothing. */
  private readonly stack: SceneEvent[];
  private readonly builder: ParameterBuilder;

  constructor(
    private readonly state: State,
    census: Census,
  ) {
    this.builder = new ParameterBuilder(state, census);
    this.conditions = state.conditions;
    this.epoch = state.epoch;
    this.stack = state.events.toReversed();
    ({ params: this.params, warnings: this.warnings } = this.builder.derive(this.conditions));
  }

  get dt(): number {
    return userDt(this.state.units, this.params.dt);
  }

  get pending(): SceneEvent[] {
    return this.stack.toReversed();
  }

  get nextEventStep(): number {
    return this.stack.at(-1)?.step ?? Infinity;
  }

  timeAt(step: number): number {
    return this.epoch.time + (step - this.epoch.step) * this.dt;
  }

  /** Puts a change first among the pending events, unless it or a later one would then not fit. */
  add(step: number, change: Change): void {
    this.builder.check(changed(this.conditions, change), this.pending);
    this.stack.push({ step, set: change });
  }

  /** Applies the events of this step. Returns whether there were any. */
  reach(step: number): boolean {
    if (this.nextEventStep > step) return false;
    const [time, dt] = [this.timeAt(step), this.dt];
    while (this.nextEventStep <= step) {
      const event = this.stack.pop()!;
      this.past.push(event);
      this.conditions = changed(this.conditions, event.set);
    }
    ({ params: this.params, warnings: this.warnings } = this.builder.derive(this.conditions));
    if (this.dt !== dt) this.epoch = { step, time };
    return true;
  }
}
