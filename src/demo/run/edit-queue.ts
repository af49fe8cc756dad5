// The visitor's edits, which wait here until the steps under way have ended.
import type { Change, Settings } from '../../index.js';
import type { Act } from '../link/recipe.js';
import type { Run } from './run.js';
import type { Edit } from './simulation-proxy.js';

/** It is called between steps, and so sees the run as its edit will find it. */
export type MakeEdit = (settings: Settings) => Edit | undefined | Promise<Edit | undefined>;

export interface QueuedEdit {
  make: MakeEdit;
  /** Any object, which the edits of one act share. */
  act: object;
  /** Whether the next such edit of its act takes its place in the queue, as along a drag. */
  isReplaceable?: boolean;
  /** For a setting, which must not be lost if the page closes before its turn. */
  change?(settings: Settings): Change;
}

export class EditQueue {
  private waiting: QueuedEdit[] = [];
  /** Ends the stroke that is under way. A reload in its middle must not leave its force on for ever. */
  private release?: { act: object; make(settings: Settings): Edit | undefined };

  get isEmpty(): boolean {
    return this.waiting.length === 0;
  }

  get all(): QueuedEdit[] {
    return [...this.waiting];
  }

  add(edit: QueuedEdit): void {
    const last = this.waiting.at(-1);
    if (last?.isReplaceable && edit.isReplaceable && last.act === edit.act) this.waiting.pop();
    this.waiting.push(edit);
  }

  set(given: Change | ((settings: Settings) => Change), act: object = {}): void {
    const change = typeof given === 'function' ? given : () => given;
    this.add({ make: (settings) => ({ set: change(settings) }), change, act, isReplaceable: true });
  }

  onRelease(act: object, make: (settings: Settings) => Edit | undefined): void {
    this.release = { act, make };
  }

  letGo(act: object): void {
    if (this.release?.act === act) this.add(this.release);
  }

  /** Forgets some edits, or all. */
  clear(edits = this.waiting): void {
    if (edits === this.waiting || edits.includes(this.release!)) this.release = undefined;
    this.waiting = this.waiting.filter((edit) => !edits.includes(edit));
  }

  /** The run's acts, as if the stroke under way had ended at this step and the waiting settings had been made. */
  actsWith({ log, settings }: Run, step: number): Act[] {
    const [{ release }, { acts }] = [this, log];
    const last = release && log.isAt(release.act) && release.make(settings);
    if (last) acts.at(-1)!.push({ step, ...last });
    if (log.next) return acts;
    // Each builds on those before it, as two walls do that are added to one list.
    for (const { change } of this.waiting) {
      const set = change?.(settings);
      if (set) acts.push([{ step, set }]);
      settings = { ...settings, ...set, dt: settings.dt };
    }
    return acts;
  }
}
