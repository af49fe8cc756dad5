// Which run a view shows, and at which step: starts, restarts, undo, and going on elsewhere. It knows nothing of the DOM.
import { afresh, builtLate } from '../link/acts.js';
import type { Link } from '../link/link.js';
import type { Act, Plan, Recipe } from '../link/recipe.js';
import { messageOf } from '../ui/format.js';
import type { Keeper, Resumption } from '../view.js';
import { Playback, type Audience, type Goal, type Heading, type Messenger } from './playback.js';
import { isLoss, type Session } from './session.js';
import { Snapshots, kindOf, type Snapshot } from './snapshots.js';
import { remarkOn } from './verdict.js';
import { Wishes } from './wishes.js';

export type State = 'loading' | 'replaying' | 'running' | 'paused' | 'stopped';

type Opener = (plan: Plan, life: AbortController, from?: Snapshot) => Promise<Session>;
/** Choosing a size may take a trial. */
type Planned = Plan | (() => Promise<Plan>);

export interface Host extends Messenger {
  open: Opener;
  /** The way to open a run whose GPU was lost at this step. */
  recover(loss: unknown, step: number): Opener;
  prefersRest(): boolean;
}

export interface Start {
  /** Where to replay to, and whether to pause. Without one, it stays paused or running. */
  link?: Partial<Link>;
  resumption?: Resumption;
  /** Called once it has opened, while the run before is still on show. */
  leaving?(): void;
  /** Takes the reason for a refusal, in place of a notice. */
  refused?(error: unknown): void;
}

/** A session that is being opened. A further edit builds on its plan. */
interface Opening extends Heading {
  life: AbortController;
  snapshots: Snapshots;
  plan?: Plan;
  done?: Promise<boolean>;
}

/** A step that has taken longer may take minutes, and is not waited for. */
const BRIEF_MS = 300;

/** A run at one step. */
type Place = { plan: Plan; step: number };

export class Player {
  readonly wishes = new Wishes();
  /** 0 leaves it to the pace. */
  stepsAFrame = 0;
  private playback?: Playback;
  private opening?: Opening;
  private undone: { acts: Act[]; step: number }[] = [];

  constructor(
    private readonly audience: Audience,
    private readonly keeper: Keeper,
    private readonly host: Host,
  ) {}

  get session(): Session | undefined {
    return this.playback?.session;
  }

  get goal(): Goal | undefined {
    return this.playback?.goal;
  }

  get link(): Link | undefined {
    return this.playback?.link;
  }

  /** The run that is shown, or that is being opened. */
  get plan(): Plan | undefined {
    return this.place?.plan;
  }

  get state(): State {
    const { playback } = this;
    if (this.opening) return 'loading';
    if (!playback || playback.failed) return 'stopped';
    if (playback.goal) return 'replaying';
    return playback.hasWork || playback.busySince !== undefined ? 'running' : 'paused';
  }

  get isPaused(): boolean {
    const { goal, paused = false } = this.opening ?? this.playback ?? {};
    return paused && (!goal || !!this.opening?.goal?.own);
  }

  /** How long the steps under way have taken. */
  get waitedMs(): number {
    return performance.now() - (this.playback?.busySince ?? performance.now());
  }

  get canUndo(): boolean {
    return this.session?.log.isEmpty === false;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  async mark(): Promise<(Plan & Goal) | undefined> {
    return this.playback?.mark();
  }

  /** Tells whether it started. If not, the visitor has been told why, and the run before goes on. */
  async start(plan: Planned, start: Start = {}): Promise<boolean> {
    const { link, resumption } = start;
    const { step, hash, rules } = link ?? {};
    const goal = step === undefined ? undefined : { step, hash, rules, own: !!resumption && !hash };
    const paused = link ? (link.paused ?? (step !== undefined || this.host.prefersRest())) : this.endsPaused;
    const snapshots = new Snapshots();
    if (resumption?.snapshot) snapshots.add(resumption.snapshot, true);
    const started = await this.open(plan, { goal, paused, snapshots }, start);
    const remark = started && link && remarkOn(link);
    if (remark) this.host.notify('link', remark);
    return started;
  }

  /** Starts another run, from which Back returns to this one. */
  replace(plan: Planned, start: Start = {}, worthKeeping = true): Promise<boolean> {
    this.host.dismiss('error', 'link', 'same');
    return this.start(plan, { ...start, leaving: () => this.keeper.leaving(worthKeeping && !!this.session) });
  }

  /** Starts the run again, with its settings as they stand and with what `edit` changes. */
  async restart(edit?: (recipe: Recipe) => Partial<Plan>, refused?: Start['refused']): Promise<boolean> {
    const [before, worthKeeping] = [this.plan, this.canUndo || !!edit];
    if (!before) return false;
    const fresh = afresh(before);
    const plan = { ...fresh, ...edit?.(fresh.recipe) };
    const late = builtLate(plan, before);
    if (late && (await this.replace(plan, { refused() {} }, worthKeeping))) return true;
    return this.replace(late ?? plan, { refused }, worthKeeping);
  }

  /** Goes on with other methods or another back end, or starts again where they would have run otherwise. */
  async runWith(choice: Partial<Pick<Plan, 'methods' | 'backend'>>): Promise<void> {
    const { place } = this;
    if (!place) return;
    const plan = { ...place.plan, ...choice };
    const [before, after] = [place.plan, plan].map(({ methods }) => methods.map(kindOf));
    if (before[0] !== after[0] || after.some((kind) => !before.includes(kind)))
      await this.restart(() => choice);
    else if (this.isStarting) await this.opening!.done!.then(() => this.runWith(choice));
    else await this.travel({ plan, step: place.step });
  }

  /** Goes back to the step before the last act. */
  async undo(redoable = true): Promise<void> {
    const { place } = this;
    const last = place?.plan.acts.at(-1);
    if (!place || !last || this.isStarting) return;
    const { plan, step } = place;
    if (redoable) this.undone.push({ acts: plan.acts, step });
    await this.travel({
      plan: { ...plan, acts: plan.acts.slice(0, -1) },
      step: Math.min(step, last[0].step),
    });
  }

  async redo(): Promise<void> {
    const undone = this.isStarting ? undefined : this.undone.pop();
    if (undone) await this.travel({ plan: { ...this.plan!, acts: undone.acts }, step: undone.step });
  }

  /** Takes back an act that has only just begun, as if it had never been. */
  async retract(act: object): Promise<void> {
    const { session } = this;
    this.wishes.clear();
    if (await session?.inTurn(async () => session.log.isAt(act))) await this.undo(false);
  }

  /** It ends a replay, but for the way back to where the run was while that is still being opened. */
  toggle(): void {
    const { opening, playback, isPaused } = this;
    for (const heading of [opening, playback]) if (heading) heading.paused = !isPaused;
    const heading = opening ?? playback;
    if (heading && !opening?.goal?.own) heading.goal = undefined;
    this.refresh();
    this.keeper.changed();
  }

  stepOnce(): void {
    if (!this.isPaused) this.toggle();
    else if (this.playback) this.playback.owedSteps++;
  }

  refresh(): void {
    if (this.playback) this.playback.stale = true;
  }

  /** Call it in every frame. A frame that comes while steps are under way adds none. */
  async tick(): Promise<void> {
    const { playback } = this;
    if (!playback?.hasWork || this.opening || playback.failed || playback.busySince !== undefined) return;
    await playback.turn(this.stepsAFrame).catch((error: unknown) => this.fail(playback, error));
  }

  private get endsPaused(): boolean {
    return (this.opening ?? this.playback)?.paused ?? false;
  }

  /** Whether what is being opened is another run, and not this one at another step. */
  private get isStarting(): boolean {
    return !!this.opening && this.opening.snapshots !== this.playback?.snapshots;
  }

  /** Where the run is, or is on its way to. */
  private get place(): Place | undefined {
    const { opening, playback } = this;
    if (opening?.plan) return { plan: opening.plan, step: opening.goal?.step ?? 0 };
    const { acts = [], step = 0 } = playback?.link ?? {};
    return playback && { plan: { ...playback.session.plan, acts }, step };
  }

  private async travel({ plan, step }: Place, opener?: Opener): Promise<void> {
    const playback = this.playback!;
    const { session, snapshots } = playback;
    this.wishes.clear(); // the plan has them
    // From a snapshot taken now, there is nothing to replay.
    const isHere =
      !playback.failed && !this.opening && session.settings.step === step && this.waitedMs < BRIEF_MS;
    const saved = isHere ? session.inTurn(() => playback.snap()).catch(() => {}) : undefined;
    const open: Opener = async (plan, life) => {
      await saved;
      return (opener ?? this.host.open)(plan, life, snapshots.nearest(plan, step));
    };
    await this.open(plan, { goal: { step, own: true }, paused: this.endsPaused, snapshots }, {}, open);
  }

  private open(
    plan: Planned,
    aim: Omit<Opening, 'life'>,
    start: Start,
    opener = this.host.open,
  ): Promise<boolean> {
    this.opening?.life.abort();
    const opening: Opening = (this.opening = { ...aim, life: new AbortController() });
    return (opening.done = this.load(plan, opening, start, opener));
  }

  private async load(planned: Planned, opening: Opening, start: Start, opener: Opener): Promise<boolean> {
    const { life, snapshots } = opening;
    const earlier = this.wishes.all;
    let session: Session;
    try {
      const plan = (opening.plan = typeof planned === 'function' ? await planned() : planned);
      session = await opener(plan, life, snapshots.nearest(plan, opening.goal?.step ?? 0));
      await session.fetchFrames(this.audience.wants(session));
      life.signal.throwIfAborted();
    } catch (error) {
      if (life.signal.aborted) return new Promise(() => {}); // a later start has taken over
      life.abort();
      this.opening = undefined;
      if (start.refused) start.refused(error);
      else this.host.notify('error', messageOf(error));
      this.audience.edited?.();
      return false;
    }
    start.leaving?.();
    this.wishes.clear(earlier);
    this.adopt(session, opening);
    return true;
  }

  private adopt(session: Session, opening: Opening): void {
    const { audience, keeper, host, wishes, isStarting } = this;
    this.session?.life.abort();
    this.opening = undefined;
    this.playback = new Playback(session, opening.snapshots, opening, {
      ...{ audience, keeper, host, wishes },
      isLeaving: () => !!this.opening,
      acted: () => (this.undone = []),
    });
    if (isStarting) {
      this.undone = [];
      opening.snapshots.add(session.origin);
    } else keeper.changed();
    // A paused run would not notice by itself. The listener outlives the session, so it must not hold it.
    void session.machine.gpu?.device.lost.then(this.refresh.bind(this));
    audience.opened(session, isStarting);
  }

  private async fail(playback: Playback, error: unknown): Promise<void> {
    if (playback !== this.playback) return;
    playback.failed = true;
    if (!isLoss(error)) return this.host.notify('error', `The run has stopped. ${messageOf(error)}`);
    if (!this.opening) await this.travel(this.place!, this.host.recover(error, this.place!.step));
  }
}
