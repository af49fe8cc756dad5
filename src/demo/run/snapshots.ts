// States on a run's way, from which Undo, a reload and another back end go on without replaying it all.
import type { Method } from '../../index.js';
import { toJson, type Plan } from '../link/recipe.js';
import type { InitialDiscs } from './initial-discs.js';
import type { LoggedEvent } from './log.js';

/** The exact methods give the same bits, so they can take over from each other. */
export type Kind = 'exact' | 'stochastic';
export const kindOf = (method: Method): Kind => (method === 'stochastic' ? method : 'exact');

export interface Snapshot {
  step: number;
  /** The visitor's events up to here. */
  events: LoggedEvent[];
  checkpoints: Partial<Record<Kind, Uint8Array>>;
  initial: InitialDiscs;
}

export const bytesOf = ({ checkpoints }: Snapshot): number =>
  Object.values(checkpoints).reduce((sum, { length }) => sum + length, 0);

const MOST_BYTES = 128 * 2 ** 20;
const MOST_SNAPSHOTS = 100;

/** Whether the plan passes through the snapshot, by `step`. */
function leadsTo({ events, checkpoints, ...from }: Snapshot, { acts, methods }: Plan, step: number): boolean {
  const planned = acts.flat();
  return (
    from.step <= step &&
    from.step <= (planned[events.length]?.step ?? Infinity) &&
    methods.every((method) => checkpoints[kindOf(method)]) &&
    events.every((event, k) => event === planned[k] || toJson(event) === toJson(planned[k]))
  );
}

/** All of one recipe. */
export class Snapshots {
  private readonly kept: Snapshot[];
  private routine?: Snapshot;

  constructor(first?: Snapshot) {
    this.kept = first ? [first] : [];
  }

  /** One that is taken only because time has passed gives way to the next such. */
  add(snapshot: Snapshot, isRoutine = false): void {
    const { kept } = this;
    if (isRoutine) this.routine = snapshot;
    else kept.push(snapshot);
    const isFull = (): boolean =>
      kept.length > MOST_SNAPSHOTS || kept.reduce((sum, one) => sum + bytesOf(one), 0) > MOST_BYTES;
    while (kept.length > 1 && isFull()) kept.shift();
  }

  nearest(plan: Plan, step: number): Snapshot | undefined {
    return [...this.kept, ...(this.routine ? [this.routine] : [])]
      .sort((a, b) => b.step - a.step || b.events.length - a.events.length)
      .find((snapshot) => leadsTo(snapshot, plan, step));
  }
}
