// Where Undo and Redo lead: back through a run's acts, and then to the run that it replaced.
import type { Plan } from '../link/recipe.js';
import type { Snapshot } from './snapshots.js';

export interface Place {
  plan: Plan;
  step: number;
  /** Whether it is of another run than the one that Undo or Redo leaves. */
  isOtherRun?: boolean;
  /** It shortens the way back to another run. */
  snapshot?: Snapshot;
}

/** Snapshots are large, so older runs are replayed instead. */
const WITH_SNAPSHOT = 3;

export class UndoStack {
  /** `carried` is how many acts the next run began with. */
  private readonly replaced: { place: Place; carried: number }[] = [];
  private undone: Place[] = [];

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  get hasEarlierRun(): boolean {
    return this.replaced.length > 0;
  }

  /** The run at `place` gives way to another. */
  leave(place: Place, carried: number): void {
    this.replaced.push({ place: { ...place, isOtherRun: true }, carried });
    delete this.replaced.at(-1 - WITH_SNAPSHOT)?.place.snapshot;
  }

  forgetUndone(): void {
    this.undone = [];
  }

  back(here: Place): Place | undefined {
    const { plan, step } = here;
    const isOtherRun = plan.acts.length <= (this.replaced.at(-1)?.carried ?? 0);
    const place = isOtherRun
      ? this.replaced.pop()?.place
      : { plan: { ...plan, acts: plan.acts.slice(0, -1) }, step: Math.min(step, plan.acts.at(-1)![0].step) };
    if (place) this.undone.push({ plan, step, isOtherRun });
    return place;
  }

  forward(here: Place): Place | undefined {
    const place = this.undone.pop();
    if (!place?.isOtherRun) return place && { ...place, plan: { ...here.plan, acts: place.plan.acts } };
    this.leave(here, place.plan.acts.length);
    return place;
  }
}
