// What the visitor has asked of the run, and waits for the steps under way to end.
import type { Change } from '../../index.js';
import type { Act } from '../link/recipe.js';
import type { Edit } from './driver.js';
import type { Session } from './session.js';

export interface Wish {
  /** Called between steps, so that it sees the run as the edit will find it. */
  edit(session: Session): Edit | undefined | Promise<Edit | undefined>;
  /** The same for a setting, which must not be lost if the page closes before its turn. */
  setting?(session: Session): Change;
  /** Any object, which the wishes of one act share. */
  act: object;
  /** Whether it is dropped if the next of its act comes before its turn, as the places along a drag are. */
  fleeting?: boolean;
  /** Takes the reason for a refusal, in place of a notice. */
  refused?(error: unknown): void;
}

export class Wishes {
  private waiting: Wish[] = [];
  /** While something is held: what lets go of it. A run that is taken up elsewhere must not hold on for ever. */
  private release?: { act: object; edit: (session: Session) => Edit | undefined };

  get first(): Wish | undefined {
    return this.waiting[0];
  }

  get all(): Wish[] {
    return [...this.waiting];
  }

  add(wish: Wish): void {
    const last = this.waiting.at(-1);
    if (last?.fleeting && wish.fleeting && last.act === wish.act) this.waiting.pop();
    this.waiting.push(wish);
  }

  set(change: Change | ((session: Session) => Change), act: object = {}): void {
    const setting = typeof change === 'function' ? change : () => change;
    this.add({ edit: (session) => ({ set: setting(session) }), setting, act, fleeting: true });
  }

  hold(act: object, edit: (session: Session) => Edit | undefined): void {
    this.release = { act, edit };
  }

  letGo(act: object): void {
    if (this.release?.act === act) this.add(this.release);
  }

  /** Forgets some wishes, or all. */
  clear(wishes = this.waiting): void {
    if (wishes === this.waiting || wishes.includes(this.release!)) this.release = undefined;
    this.waiting = this.waiting.filter((wish) => !wishes.includes(wish));
  }

  /** The acts as they will be once the run has come to rest at this step. Of the wishes, only settings count. */
  after(acts: Act[], step: number, session: Session): Act[] {
    const { release, waiting } = this;
    const result = [...acts];
    const last = release && session.log.isAt(release.act) && release.edit(session);
    if (last) result.push([...result.pop()!, { step, ...last }]);
    if (session.log.next) return result;
    // Each builds on those before it, as two walls do that are added to one list.
    let { settings } = session;
    for (const { setting } of waiting) {
      const set = setting?.({ ...session, settings } as Session);
      if (set) result.push([{ step, set }]);
      settings = { ...settings, ...set, dt: settings.dt };
    }
    return result;
  }
}
