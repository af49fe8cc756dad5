// The events that have happened. A game may set a long list in every frame, so only what changed in it is kept.
import type { Change, Conditions, SceneEvent } from '../../scene/schema.js';
import { isSame } from '../../scene/state.js';

const LISTS = ['obstacles', 'forces'] as const;

/** A list of `length` items: its last `tail` as they were at its end, and the others as they were but for `changes`. */
interface Edit {
  tail: number;
  length: number;
  changes: [at: number, item: unknown][];
}

type Edits = Partial<Record<(typeof LISTS)[number], Edit>>;

function editBetween(before: unknown[], after: unknown[]): Edit {
  const shared = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shared && isSame(before[head], after[head])) head++;
  while (head + tail < shared && isSame(before.at(-1 - tail), after.at(-1 - tail))) tail++;
  const changes: Edit['changes'] = [];
  for (let at = head; at < after.length - tail; at++)
    if (!isSame(before[at], after[at])) changes.push([at, after[at]]);
  return { tail, length: after.length, changes: changes.slice() }; // a copy has no room to spare
}

function edited(before: unknown[], { tail, length, changes }: Edit): unknown[] {
  const after = Array.from(
    { length },
    (_, at) => before[at < length - tail ? at : at - length + before.length],
  );
  for (const [at, item] of changes) after[at] = item;
  return after;
}

export class History {
  private readonly entries: { event: SceneEvent; edits?: Edits }[] = [];
  /** The last record of frames, and the time at which its last one ended. */
  private frames?: { event: SceneEvent; end: number };
  /** Whether an event has found no room, after which none is kept. */
  hasEnded = false;

  constructor(private readonly start: Conditions) {}

  /** `before` is what was in force until the event. There is `room` for so many in all. */
  add(event: SceneEvent, before: Conditions, room: number): void {
    const [{ time, every }, { frames }] = [event, this];
    if (this.hasEnded) return;
    if (frames && every === frames.event.every && time === frames.end + every!) {
      frames.event.count!++;
      frames.end = time;
      return;
    }
    if ((this.hasEnded = this.entries.length >= room)) return;
    if (every) this.frames = { event, end: time! };
    const names = LISTS.filter((name) => event.set[name]);
    if (names.length === 0) return void this.entries.push({ event });
    const edits = Object.fromEntries(
      names.map((name) => [name, editBetween(before[name], event.set[name]!)]),
    );
    const set = Object.fromEntries(Object.entries(event.set).filter(([key]) => !(key in edits)));
    this.entries.push({ event: { ...event, set }, edits });
  }

  /** Lists share the items that did not change. */
  get events(): SceneEvent[] {
    const lists: Record<string, unknown[]> = { obstacles: this.start.obstacles, forces: this.start.forces };
    return this.entries.map(({ event, edits = {} }) => {
      const whole = Object.entries(edits).map(([name, edit]) => [
        name,
        (lists[name] = edited(lists[name], edit)),
      ]);
      return { ...event, set: { ...event.set, ...Object.fromEntries(whole) } as Change };
    });
  }
}
