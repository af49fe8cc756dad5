// The events that are still to come.
import type { SceneEvent } from '../../scene/schema.js';

interface Entry {
  event: SceneEvent;
  /** Over this event and all after it: the longest `dt` that one sets, and the longest that all of them allow. */
  longestSet: number;
  longestAllowed: number;
}

/** Those at a step, or those at a time. The next is kept last, where taking it off or adding one costs nothing. */
export class Agenda {
  private readonly stack: Entry[] = [];

  constructor(
    events: SceneEvent[],
    private readonly longestDtFor: (event: SceneEvent) => number,
  ) {
    for (const event of events.toReversed()) this.putFirst(event);
  }

  get next(): SceneEvent | undefined {
    return this.stack.at(-1)?.event;
  }

  get bounds(): Omit<Entry, 'event'> {
    return this.stack.at(-1) ?? { longestSet: 0, longestAllowed: Infinity };
  }

  get events(): SceneEvent[] {
    return this.stack.map(({ event }) => event).reverse();
  }

  putFirst(event: SceneEvent): void {
    const { longestSet, longestAllowed } = this.bounds;
    const { dt } = event.set;
    this.stack.push({
      event,
      longestSet: Math.max(longestSet, typeof dt === 'number' ? dt : 0),
      longestAllowed: Math.min(longestAllowed, this.longestDtFor(event)),
    });
  }

  take(): SceneEvent {
    return this.stack.pop()!.event;
  }
}
