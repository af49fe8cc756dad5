// The visitor's edits, which wait here until the steps under way, or a replay, have ended.
import type { Change, Settings } from '../../index.js';
import { lastSettings } from '../link/acts.js';
import type { Act } from '../link/recipe.js';
import type { Run } from './run.js';
import type { Edit } from './simulation-proxy.js';

/** It is called between steps, and so sees the run as its edit will find it. */
export type MakeEdit = (run: Run) => Edit | undefined | Promise<Edit | undefined>;
type MakeChange = (settings: Settings) => Change | undefined;

export interface QueuedEdit {
  make: MakeEdit;
  /** Any object, which the edits of one act share. */
  act: object;
  /** Whether the next such edit of its act takes its place in the queue, as along a drag. */
  isReplaceable?: boolean;
  /** For an edit that needs no discs, and so can be written into a link before its turn. */
  change?: MakeChange;
  doneIn?: Run;
}

function editFor(change: MakeChange, act: object): QueuedEdit {
  function make({ settings }: Run): Edit | undefined {
    const set = change(settings);
    return set && { set };
  }
  return { make, change, act };
}

export class EditQueue {
  waiting: QueuedEdit[] = [];
  /** Ends the stroke that is under way. A reload in its middle must not leave its force on for ever. */
  private release?: QueuedEdit;

  get isEmpty(): boolean {
    return this.waiting.length === 0;
  }

  add(edit: QueuedEdit): void {
    const last = this.waiting.at(-1);
    if (last?.isReplaceable && edit.isReplaceable && last.act === edit.act) this.waiting.pop();
    this.waiting.push(edit);
  }

  set(change: Change | MakeChange, act: object = {}): void {
    this.add({ ...editFor(typeof change === 'function' ? change : () => change, act), isReplaceable: true });
  }

  onRelease(act: object, change: MakeChange): void {
    this.release = editFor(change, act);
  }

  letGo(): void {
    if (this.release) this.add(this.release);
    this.release = undefined;
  }

  remove(isGone: (edit: QueuedEdit) => boolean): void {
    this.waiting = this.waiting.filter((edit) => !isGone(edit));
  }

  /** The acts, as if the waiting changes had been made at this step and the stroke under way had ended. */
  addedTo(acts: Act[], step: number, { log, settings }: Run): Act[] {
    if ((acts.at(-1)?.at(-1)?.step ?? 0) > step) return acts;
    const all = [...acts];
    for (const { change, act } of this.release ? [...this.waiting, this.release] : this.waiting) {
      // Each builds on those before it, as two walls do that are added to one list.
      const set = change?.({ ...settings, ...lastSettings(all), dt: settings.dt });
      if (set) all.push([...(log.isAt(act) ? (all.pop() ?? []) : []), { step, set }]);
    }
    return all;
  }
}
