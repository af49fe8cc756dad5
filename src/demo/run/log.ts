// A run's acts, and how far it has come through them.
import type { Act } from '../link/recipe.js';

export type LoggedEvent = Act[number];

export class Log {
  private readonly events: LoggedEvent[];
  /** For each event, a mark that those of one act share. */
  private readonly owners: object[];

  /** The first `done` events have happened. */
  constructor(
    acts: Act[],
    private done = 0,
  ) {
    this.events = acts.flat();
    this.owners = acts.flatMap((act) => act.map(() => act));
  }

  get acts(): Act[] {
    const acts: Act[] = [];
    this.events.forEach((event, k) => {
      if (this.owners[k] !== this.owners[k - 1]) acts.push([]);
      acts.at(-1)!.push(event);
    });
    return acts;
  }

  get past(): LoggedEvent[] {
    return this.events.slice(0, this.done);
  }

  get actsBegun(): number {
    return new Set(this.owners.slice(0, this.done)).size;
  }

  get next(): LoggedEvent | undefined {
    return this.events[this.done];
  }

  get isEmpty(): boolean {
    return this.events.length === 0;
  }

  /** Whether the last event belongs to this act. */
  isAt(act: object): boolean {
    return this.owners.at(-1) === act;
  }

  /** The next event has happened, at this step. */
  pass(step: number): void {
    this.events[this.done] = { ...this.events[this.done], step };
    this.done++;
  }

  dropNext(): void {
    for (const list of [this.events, this.owners]) list.splice(this.done, 1);
  }

  /**
   * Adds an event that has just happened, and drops those that were still to come. Even one that the next overrules at
   * the same step is kept, since it may have changed the run's units, and so its bits.
   */
  record(event: LoggedEvent, act: object): void {
    this.events.length = this.owners.length = this.done;
    this.events[this.done] = event;
    this.owners[this.done++] = act;
  }
}
