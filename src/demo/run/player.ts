// Which run a view shows, and how it moves on: start, pause, replay, edits and Undo. It knows nothing of the DOM.
import { RULES } from '../../index.js';
import { forRestart, withLateObstacles } from '../link/acts.js';
import type { Link, Position } from '../link/link.js';
import type { Act, Plan, Recipe } from '../link/recipe.js';
import { remarkOn, verdictOn } from '../link/verdict.js';
import { messageOf } from '../ui/format.js';
import { dismiss, notify } from '../ui/notices.js';
import type { Arrival, HistoryHooks } from '../view.js';
import { EditQueue } from './edit-queue.js';
import { openRun } from './recovery.js';
import { isDeviceLoss, type Run } from './run.js';
import type { Wants } from './simulation-proxy.js';
import { Snapshots, kindOf } from './snapshots.js';

/** The view that shows the player's run. */
export interface Display {
  /** The milliseconds between measurements while it runs. */
  reportEvery: number;
  /** What to fetch beside the usual. */
  wants?(run: Run): Wants;
  /** `isNew` unless it is the same run at another step or on another back end. */
  opened(run: Run, isNew: boolean): void;
  /** Runs between steps, so it may ask the lanes for more. */
  measured(run: Run): void | Promise<void>;
  /** A change to the run was made or refused. */
  edited?(): void;
}

export interface StartOptions extends Partial<Omit<Arrival, 'link'>> {
  /** Where to replay to, and whether to pause. Without one, it stays paused or running. */
  link?: Partial<Link>;
  /** Called once it has opened, while the run before is still on show. */
  leaving?(): void;
  /** Takes the reason for a refusal, in place of a notice. */
  refused?(error: unknown): void;
}

/** Where a replay ends. One that `isOwn` leads back to where the visitor was, and edits wait for its end. */
type Goal = Position & { step: number; isOwn?: boolean };

/** A run that is being opened. */
interface Opening {
  goal?: Goal;
  paused: boolean;
  snapshots: Snapshots;
  lifetime: AbortController;
  plan?: Plan;
  done?: Promise<boolean>;
}

/** A step that has taken longer may take minutes, and is not waited for. */
const BRIEF_MS = 300;
/** A snapshot reads every disc back, so it is taken seldom, and for at most a hundredth of the time. */
const SNAPSHOT_MS = 5000;
/** Up to so many discs, each act begins with a snapshot, and so is undone at once. */
const QUICK_TO_SAVE = 100_000;

/** Tests without a browser give their own. */
const BROWSER = {
  openRun,
  notify,
  dismiss,
  prefersReducedMotion: () => matchMedia('(prefers-reduced-motion: reduce)').matches,
};

export class Player {
  readonly edits = new EditQueue();
  /** 0 leaves it to the pace. */
  stepsAFrame = 0;
  run?: Run;
  goal?: Goal;
  /** It holds once any goal is reached. */
  paused = false;
  private opening?: Opening;
  private undone: { acts: Act[]; step: number }[] = [];
  private owedSteps = 0;
  /** Whether what is shown lags behind the run. */
  private isStale = true;
  private hasFailed = false;
  /** When the work of the last frame began, until it is done. */
  private busySince?: number;
  private measuredAt = 0;
  private snapshotDue = 0;

  constructor(
    private readonly display: Display,
    private readonly hooks: HistoryHooks,
    private readonly browser = BROWSER,
  ) {}

  /** The run as it stands, or where its replay ends, with the settings that still wait for their turn. */
  get link(): (Link & Plan) | undefined {
    const { run, goal, paused } = this;
    if (!run) return undefined;
    const { step, hash, rules = RULES }: Goal = goal ?? run.settings;
    const acts = this.edits.actsWith(run, step);
    return { ...run.plan, acts, rules, step: step || hash ? step : undefined, hash, paused };
  }

  /** The run that is shown, or that is being opened. */
  get plan(): Plan | undefined {
    const { opening, run } = this;
    return opening?.plan ?? (run && { ...run.plan, acts: this.link!.acts });
  }

  get state(): 'loading' | 'replaying' | 'running' | 'paused' | 'stopped' {
    if (this.opening) return 'loading';
    if (!this.run || this.hasFailed) return 'stopped';
    if (this.goal) return 'replaying';
    return this.hasWork || this.busySince !== undefined ? 'running' : 'paused';
  }

  get isPaused(): boolean {
    const { goal, paused } = this.opening ?? this;
    return paused && (!goal || !!this.opening?.goal?.isOwn);
  }

  /** How long the steps under way have taken. */
  get waitedMs(): number {
    return performance.now() - (this.busySince ?? performance.now());
  }

  get canUndo(): boolean {
    return this.run?.log.isEmpty === false;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  /** The run with its step and hash, once the steps under way are done. During a replay it is the sender's. */
  async share(): Promise<(Plan & Goal) | undefined> {
    const { run } = this;
    return run?.inTurn(async () => {
      if (!this.goal) await this.applyEdits(run).then(() => this.measure(run));
      const { step, hash } = this.goal ?? run.measurement;
      return run === this.run ? { ...this.link!, step, hash, paused: undefined } : undefined;
    });
  }

  /** Tells whether it started. If not, the visitor has been told why, and the run before goes on. */
  async start(plan: Plan | Promise<Plan>, options: StartOptions = {}): Promise<boolean> {
    const { link, isOwn, snapshot } = options;
    const { step, hash, rules } = link ?? {};
    const goal = step === undefined ? undefined : { step, hash, rules, isOwn: isOwn && !hash };
    const paused = link ? (link.paused ?? (!!goal || this.browser.prefersReducedMotion())) : this.endsPaused;
    const started = await this.open(plan, { goal, paused, snapshots: new Snapshots(snapshot) }, options);
    const remark = started && link && remarkOn(link);
    if (remark) this.browser.notify('link', remark);
    return started;
  }

  /** Starts another run, from which Back returns to this one. */
  replace(plan: Plan | Promise<Plan>, options?: StartOptions, worthKeeping = true): Promise<boolean> {
    this.browser.dismiss('error', 'link', 'same');
    return this.start(plan, { ...options, leaving: () => this.hooks.leaving(worthKeeping && !!this.run) });
  }

  /** Starts the run again, with its settings as they stand and with what `edit` changes. */
  async restart(
    edit?: (recipe: Recipe) => Partial<Plan>,
    refused?: StartOptions['refused'],
  ): Promise<boolean> {
    const [before, worthKeeping] = [this.plan, this.canUndo || !!edit];
    if (!before) return false;
    const fresh = forRestart(before);
    const plan = { ...fresh, ...edit?.(fresh.recipe) };
    const late = withLateObstacles(plan, before);
    if (late && (await this.replace(plan, { refused() {} }, worthKeeping))) return true;
    return this.replace(late ?? plan, { refused }, worthKeeping);
  }

  /** Goes on with other methods or another back end, or starts again where they would have run otherwise. */
  async runWith(choice: Partial<Pick<Plan, 'methods' | 'backend'>>): Promise<void> {
    const { plan } = this;
    if (!plan) return;
    const [before, after] = [plan.methods, choice.methods ?? plan.methods].map((methods) =>
      methods.map(kindOf),
    );
    if (before[0] !== after[0] || after.some((kind) => !before.includes(kind)))
      await this.restart(() => choice);
    else if (this.isStarting) await this.opening!.done!.then(() => this.runWith(choice));
    else await this.goTo({ ...plan, ...choice }, this.step);
  }

  /** Goes back to the step before the last act. */
  async undo(isRedoable = true): Promise<void> {
    const { plan, step } = this;
    const last = plan?.acts.at(-1);
    if (!plan || !last || this.isStarting) return;
    if (isRedoable) this.undone.push({ acts: plan.acts, step });
    await this.goTo({ ...plan, acts: plan.acts.slice(0, -1) }, Math.min(step, last[0].step));
  }

  async redo(): Promise<void> {
    const undone = this.isStarting ? undefined : this.undone.pop();
    if (undone) await this.goTo({ ...this.plan!, acts: undone.acts }, undone.step);
  }

  /** Takes back an act that has only just begun, as if it had never been. */
  async retract(act: object): Promise<void> {
    const { run } = this;
    this.edits.clear();
    if (await run?.inTurn(async () => run.log.isAt(act))) await this.undo(false);
  }

  /** Pause or Play. Either ends a replay, but for the visitor's own while its run is still being opened. */
  toggle(): void {
    const { opening } = this;
    this.paused = (opening ?? this).paused = !this.isPaused;
    if (!opening?.goal?.isOwn) (opening ?? this).goal = undefined;
    this.refresh();
    this.hooks.changed();
  }

  stepOnce(): void {
    if (this.isPaused) this.owedSteps++;
    else this.toggle();
  }

  refresh(): void {
    this.isStale = true;
  }

  /** Call it in every frame. A frame that comes while steps are under way adds none. */
  async tick(): Promise<void> {
    const { run } = this;
    if (!run || !this.hasWork || this.opening || this.hasFailed || this.busySince !== undefined) return;
    this.busySince = performance.now();
    await run.inTurn(() => this.advance(run)).catch((error: unknown) => this.fail(run, error));
    if (run === this.run) this.busySince = undefined;
  }

  private get rests(): boolean {
    return this.paused && !this.goal;
  }

  private get hasWork(): boolean {
    return !this.rests || this.isStale || this.owedSteps > 0 || !this.edits.isEmpty;
  }

  private get endsPaused(): boolean {
    return (this.opening ?? this).paused;
  }

  /** Whether what is being opened is another run, and not this one at another step. */
  private get isStarting(): boolean {
    return !!this.opening && this.opening.snapshots !== this.run?.request.snapshots;
  }

  /** Where `plan` is, or is on its way to. */
  private get step(): number {
    return (this.opening?.plan ? this.opening.goal : (this.goal ?? this.run?.settings))?.step ?? 0;
  }

  private readonly complain = (error: unknown): void => this.browser.notify('error', messageOf(error));

  /** Opens the same recipe with other acts or methods, or after the `loss` of its GPU, and replays it to `step`. */
  private async goTo(plan: Plan, step: number, loss?: unknown): Promise<void> {
    const run = this.run!;
    this.edits.clear(); // the plan has them
    // From a snapshot taken now, there is nothing to replay.
    const isHere = !this.hasFailed && !this.opening && run.settings.step === step && this.waitedMs < BRIEF_MS;
    const saved = isHere ? run.inTurn(() => run.snapshot()).catch(() => {}) : undefined;
    const aim = {
      plan,
      goal: { step, isOwn: true },
      paused: this.endsPaused,
      snapshots: run.request.snapshots,
    };
    await this.open(saved?.then(() => plan) ?? plan, aim, {}, loss);
  }

  private open(
    plan: Plan | Promise<Plan>,
    aim: Omit<Opening, 'lifetime'>,
    { leaving, refused = this.complain }: StartOptions,
    loss?: unknown,
  ): Promise<boolean> {
    this.opening?.lifetime.abort();
    const opening: Opening = (this.opening = { ...aim, lifetime: new AbortController() });
    const [{ lifetime, snapshots }, earlier] = [opening, this.edits.all];
    const load = async (): Promise<Run> => {
      opening.plan = plan instanceof Promise ? await plan : plan;
      const request = { plan: opening.plan, snapshots, step: opening.goal?.step ?? 0, lifetime };
      const run = await this.browser.openRun(request, loss);
      await run.fetchFrames(this.display.wants?.(run) ?? {});
      return run;
    };
    return (opening.done = Promise.allSettled([load()]).then(([result]) => {
      if (lifetime.signal.aborted) return new Promise(() => {}); // a later start has taken over
      if (result.status === 'rejected') {
        lifetime.abort();
        this.opening = undefined;
        refused(result.reason);
        this.display.edited?.();
        return false;
      }
      leaving?.();
      this.edits.clear(earlier);
      this.adopt(result.value, opening);
      return true;
    }));
  }

  private adopt(run: Run, { goal, paused }: Opening): void {
    const { isStarting } = this;
    this.run?.request.lifetime.abort();
    [this.run, this.goal, this.paused, this.opening] = [run, goal, paused, undefined];
    [this.owedSteps, this.isStale, this.hasFailed, this.busySince] = [0, true, false, undefined];
    this.snapshotDue = performance.now() + SNAPSHOT_MS;
    if (isStarting) this.undone = [];
    else this.hooks.changed();
    // A paused run would not notice by itself. The listener outlives the run, so it must not hold it.
    void run.backend.gpu?.device.lost.then(this.refresh.bind(this));
    this.display.opened(run, isStarting);
  }

  private async fail(run: Run, error: unknown): Promise<void> {
    if (run !== this.run) return;
    this.hasFailed = true;
    if (!isDeviceLoss(error)) this.complain(`The run has stopped. ${messageOf(error)}`);
    else if (!this.opening) await this.goTo(this.plan!, this.step, error);
  }

  /** No batch is so long that Pause would have to wait for it. */
  private stepsDue({ settings, report, pace }: Run): number {
    const { goal, owedSteps } = this;
    if (goal) return Math.max(0, Math.min(goal.step - settings.step, pace.most));
    this.owedSteps = 0;
    if (this.paused) return owedSteps;
    return Math.min(this.stepsAFrame, pace.most) || pace.stepsFor(settings, report.paceSpeed);
  }

  /** The work of one frame. Another run may take over at any `await`, and the player is then left to that. */
  private async advance(run: Run): Promise<void> {
    const { display, isStale } = this;
    if (run.isOver) return;
    this.isStale = false;
    await this.applyEdits(run);
    if (run.isOver) return;
    const [goal, steps, started] = [this.goal, this.stepsDue(run), performance.now()];
    if (steps > 0) {
      await run.step(steps, this.complain);
      run.pace.took(steps, performance.now() - started, !!goal || this.stepsAFrame > 0);
    }
    await run.fetchFrames(display.wants?.(run) ?? {});
    if (run.isOver) return;
    const hasArrived = goal && goal === this.goal && run.settings.step >= goal.step;
    if (isStale || hasArrived || this.rests || started - this.measuredAt >= display.reportEvery)
      await this.measure(run);
    if (run.isOver) return;
    if (hasArrived) this.goal = undefined;
    else if (steps > 0 && this.rests) this.hooks.changed();
    const verdict = hasArrived && verdictOn(goal, run.measurement.hash);
    if (verdict) this.browser.notify(...verdict);
    if (steps > 0 && started >= this.snapshotDue) await this.keepSnapshot(run);
  }

  /** Applies the acts that are due, and then what the visitor has asked for. */
  private async applyEdits(run: Run): Promise<void> {
    const [{ edits, hooks }, { log }] = [this, run];
    await run.step(0, this.complain);
    if (this.goal?.isOwn || edits.isEmpty) return;
    for (const queued of edits.all) {
      const edit = await queued.make(run.settings);
      if (edit && run.measurement.count <= QUICK_TO_SAVE && !log.isAt(queued.act)) await run.snapshot();
      if (this.opening || run.isOver) return;
      const isTaken = edit && (await run.apply(edit, this.complain));
      if (run.isOver) return;
      edits.clear([queued]);
      if (!isTaken) continue;
      // The run leaves the course of its link here, and Back returns to that.
      if (log.next || this.goal) hooks.leaving(true);
      [this.goal, this.undone] = [undefined, []];
      log.record({ step: run.settings.step, ...edit }, queued.act);
      this.browser.dismiss('error');
      hooks.changed();
    }
    this.display.edited?.();
  }

  private async measure(run: Run): Promise<void> {
    this.measuredAt = performance.now();
    await run.measure(this.display.wants?.(run) ?? {});
    if (!run.isOver) await this.display.measured(run);
  }

  private async keepSnapshot(run: Run): Promise<void> {
    const started = performance.now();
    const snapshot = await run.snapshot(true);
    if (run.isOver) return;
    this.hooks.snapped(snapshot);
    this.snapshotDue = performance.now() + Math.max(SNAPSHOT_MS, 100 * (performance.now() - started));
  }
}
