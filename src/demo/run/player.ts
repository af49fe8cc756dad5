// Which run a view shows, and how it moves on: start, pause, replay, edits and Undo. It knows nothing of the DOM.
import { RULES } from '../../index.js';
import { forRestart, withLateObstacles } from '../link/acts.js';
import type { Link, Position } from '../link/link.js';
import { toJson, type Plan, type Recipe } from '../link/recipe.js';
import { remarkOn, verdictOn } from '../link/verdict.js';
import { messageOf } from '../ui/format.js';
import { dismiss, notify } from '../ui/notices.js';
import type { Arrival, HistoryHooks } from '../view.js';
import { EditQueue, type QueuedEdit } from './edit-queue.js';
import { openRun } from './recovery.js';
import { NO_CHAINS, isDeviceLoss, isUnfit, type Run } from './run.js';
import type { Wants } from './simulation-proxy.js';
import { Snapshots, kindOf } from './snapshots.js';
import { UndoStack, type Place } from './undo.js';

/** The view that shows the player's run. */
export interface Display {
  /** The milliseconds between measurements while it runs. */
  reportEvery: number;
  /** Whether single discs are being watched, so that none may move far in a frame. */
  isCloseUp?: boolean;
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
  /** Takes the reason for a refusal, in place of a notice. */
  refused?(error: unknown): void;
  /** Whether the edits that wait are meant for it too. Otherwise its plan has them, or has no use for them. */
  keepsEdits?: boolean;
}

/** Where a replay ends. Edits wait for that. */
interface Goal extends Position {
  step: number;
  /** It leads back to where the visitor was, so Pause does not end it. */
  isOwn?: boolean;
  isGivenUp?: boolean;
}

/** What a run is opened with. */
interface Aim extends Pick<StartOptions, 'refused' | 'keepsEdits'> {
  goal?: Goal;
  paused: boolean;
  snapshots: Snapshots;
  /** Only for another run than the one on show. It is called once that has opened, before it takes over. */
  starts?(plan: Plan): void;
  /** The error with which the GPU has just left the run. */
  loss?: unknown;
}

interface Opening extends Aim {
  lifetime: AbortController;
  /** The run on show, as it stood. */
  left?: Link & Plan;
  /** The edits that waited for it, and do so again if this one is refused. */
  taken: QueuedEdit[];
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
export const BROWSER = {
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
  /** Counts the runs that it has begun to open. A stroke does not outlast one. */
  openings = 0;
  private opening?: Opening;
  private undoStack = new UndoStack();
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

  /** The run on show as it stands, or where its replay ends. */
  get link(): (Link & Plan) | undefined {
    const { run, opening, edits } = this;
    if (!run || opening?.starts) return opening?.left;
    const { goal, paused } = opening ?? this;
    const { step, hash, rules = RULES }: Goal = goal ?? run.settings;
    const position = { rules, step: step || hash ? step : undefined, hash: edits.isEmpty ? hash : undefined };
    return { ...this.plan!, ...position, paused };
  }

  /** The run that is shown, or that is being opened, with the changes that still wait for their turn. */
  get plan(): Plan | undefined {
    const { madePlan: plan, run, edits } = this;
    return plan && run ? { ...plan, acts: edits.addedTo(plan.acts, this.step, run) } : plan;
  }

  get state(): 'loading' | 'replaying' | 'running' | 'paused' | 'stopped' {
    if (this.opening) return 'loading';
    if (!this.run || this.hasFailed) return 'stopped';
    if (this.goal) return 'replaying';
    return this.hasWork || this.busySince !== undefined ? 'running' : 'paused';
  }

  get isPaused(): boolean {
    const { goal, paused } = this.opening ?? this;
    return paused && (!goal || !!goal.isOwn || !!goal.isGivenUp);
  }

  /** Whether what is being opened is another run, and not this one at another step. */
  get isStarting(): boolean {
    return !!this.opening?.starts;
  }

  /** How long the steps under way have taken. */
  get waitedMs(): number {
    return performance.now() - (this.busySince ?? performance.now());
  }

  get canUndo(): boolean {
    return this.run?.log.isEmpty === false || this.undoStack.hasEarlierRun || !this.edits.isEmpty;
  }

  get canRedo(): boolean {
    return this.undoStack.canRedo;
  }

  /** The run with its step and hash, once the steps under way are done. During a replay it is the sender's. */
  async share(): Promise<(Link & Plan & { step: number }) | undefined> {
    const { run } = this;
    return run?.inTurn(async () => {
      const isHere = !this.goal && !this.opening;
      if (isHere) await this.applyEdits(run).then(() => this.measure(run));
      const { step = 0, hash } = isHere ? run.measurement : this.link!;
      return run === this.run ? { ...this.link!, step, hash, paused: undefined } : undefined;
    });
  }

  /**
   * Starts what the browser's history has come to, and tells whether it could. If not, the visitor has been told why,
   * and the run before goes on.
   */
  start(plan: Plan | Promise<Plan>, options: StartOptions = {}): Promise<boolean> {
    return this.begin(plan, options, () => (this.undoStack = new UndoStack()));
  }

  /** Starts another run, from which Undo and Back return to this one. */
  replace(plan: Plan | Promise<Plan>, options: StartOptions = {}): Promise<boolean> {
    this.browser.dismiss('error', 'link', 'same');
    return this.begin(plan, options, (next) => {
      const left = this.link;
      const course = ({ acts, methods }: Plan): string => toJson([acts, methods]);
      if (left?.recipe === next.recipe && course(left) === course(next)) this.hooks.changed();
      else this.leave(next.acts.length);
    });
  }

  /** Gives up a run that is being opened. */
  stay(): void {
    const { opening, edits } = this;
    if (!opening) return;
    opening.lifetime.abort();
    this.opening = undefined;
    edits.waiting.unshift(...opening.taken);
    edits.remove(({ doneIn }) => !!doneIn && doneIn === this.run);
    this.display.edited?.();
  }

  /** Starts the run again, with its settings as they stand and with what `edit` changes. */
  async restart(edit?: (recipe: Recipe) => Partial<Plan>, refused = this.complain): Promise<boolean> {
    const before = this.plan;
    if (!before) return false;
    const plan = forRestart(before);
    try {
      Object.assign(plan, edit?.(plan.recipe));
    } catch (error) {
      return this.replace(Promise.reject(error), { refused });
    }
    const late = withLateObstacles(plan, before);
    if (late && (await this.replace(plan, { refused() {} }))) return true;
    return this.replace(late ?? plan, { refused });
  }

  /** The same for a change that leaves the box as it is. If discs were poured, all acts are played again to this step. */
  rerun(edit: (recipe: Recipe) => Partial<Plan>): Promise<boolean> {
    const { madePlan: plan, step, endsPaused: paused, edits } = this;
    const hasPoured = plan?.acts.flat().some(({ add }) => add) || edits.waiting.some(({ change }) => !change);
    if (!plan || !hasPoured) return this.restart(edit);
    return this.replace(
      { ...plan, ...edit(plan.recipe) },
      { link: { step, paused }, isOwn: true, keepsEdits: true },
    );
  }

  /** Goes on with other methods or another back end, or runs again where they would have run otherwise. */
  async runWith(choice: Partial<Pick<Plan, 'methods' | 'backend'>>): Promise<void> {
    const { madePlan: plan } = this;
    if (!plan) return;
    if (plan.acts.flat().some((event) => isUnfit(event, choice.methods ?? []))) {
      this.complain(NO_CHAINS);
      return this.refresh();
    }
    const before = plan.methods.map(kindOf);
    const after = (choice.methods ?? plan.methods).map(kindOf);
    if (before[0] !== after[0] || after.some((kind) => !before.includes(kind)))
      await this.rerun(() => choice);
    else if (this.isStarting) await this.opening!.done!.then(() => this.runWith(choice));
    else await this.goTo({ plan: { ...plan, ...choice }, step: this.step }, { keepsEdits: true });
  }

  async undo(): Promise<void> {
    if (this.isStarting) return this.opening!.done!.then(() => this.undo());
    const last = this.edits.waiting.at(-1);
    // Discs that wait to be poured are in no plan yet.
    if (last && !last.change && this.goal) this.edits.remove(({ act }) => act === last.act);
    else if (this.run) await this.moveTo(this.undoStack.back(this.place));
  }

  async redo(): Promise<void> {
    if (this.isStarting) await this.opening!.done!.then(() => this.redo());
    else if (this.run) await this.moveTo(this.undoStack.forward(this.place));
  }

  /** Takes back an act that has only just begun, as if it had never been. */
  async retract(act: object): Promise<void> {
    const { run, edits } = this;
    edits.letGo();
    edits.remove((edit) => edit.act === act);
    if (!(await run?.inTurn(async () => run.log.isAt(act)))) return;
    await this.undo();
    this.undoStack.forgetUndone();
  }

  /** Pause or Play. */
  toggle(): void {
    const aim = this.opening ?? this;
    this.paused = aim.paused = !this.isPaused;
    if (aim.goal && !aim.goal.isOwn) aim.goal.isGivenUp = true;
    this.refresh();
    this.hooks.changed();
  }

  /** Ends a replay where it is. Undo and Back return to its end. */
  stopReplay(): void {
    if (this.goal) this.paused = this.goal.isGivenUp = true;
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

  /** Without the edits that wait. */
  private get madePlan(): Plan | undefined {
    return this.opening?.plan ?? this.opening?.left ?? this.run?.plan;
  }

  /** Of the run on show. */
  private get place(): Place {
    const { recipe, acts, methods, backend, step = 0 } = this.link!;
    const plan = { recipe, acts, methods, backend };
    return { plan, step, snapshot: this.run!.request.snapshots.nearest(plan, step) };
  }

  /** Where `plan` is, or is on its way to. */
  private get step(): number {
    return (this.opening?.plan ? this.opening.goal : (this.goal ?? this.run?.settings))?.step ?? 0;
  }

  private readonly complain = (error: unknown): void => this.browser.notify('error', messageOf(error));

  /** The run on show is about to give way to one with so many acts, and stays within reach of Undo and Back. */
  private leave(carried: number): void {
    if (this.run) this.undoStack.leave(this.place, carried);
    this.undoStack.forgetUndone();
    this.hooks.leaving();
  }

  private async begin(
    plan: Plan | Promise<Plan>,
    { link, isOwn, snapshot, ...options }: StartOptions,
    starts: Aim['starts'],
  ): Promise<boolean> {
    const { step, hash, rules } = link ?? {};
    const goal = step === undefined ? undefined : { step, hash, rules, isOwn: isOwn && !hash };
    const paused = link ? (link.paused ?? (!!goal || this.browser.prefersReducedMotion())) : this.endsPaused;
    const snapshots = new Snapshots(snapshot);
    const started = await this.open(plan, { ...options, goal, paused, snapshots, starts });
    const remark = started && link && remarkOn(link);
    if (remark) this.browser.notify('link', remark);
    return started;
  }

  private async moveTo(place: Place | undefined): Promise<void> {
    if (!place?.isOtherRun) return place && this.goTo(place);
    const { plan, step, snapshot } = place;
    const link = { step, paused: this.endsPaused };
    await this.begin(plan, { link, snapshot, isOwn: true }, () => this.hooks.leaving());
  }

  /** Opens the same recipe with other acts or methods, and replays it to that step. */
  private async goTo({ plan, step }: Place, options: Partial<Aim> = {}): Promise<void> {
    const run = this.run!;
    // From a snapshot taken now, there is nothing to replay.
    const isHere = !this.hasFailed && !this.opening && run.settings.step === step && this.waitedMs < BRIEF_MS;
    const saved = isHere ? run.inTurn(() => run.snapshot()).catch(() => {}) : undefined;
    const aim = { goal: { step, isOwn: true }, paused: this.endsPaused, snapshots: run.request.snapshots };
    await this.open(plan, { ...aim, ...options }, saved);
  }

  private open(plan: Plan | Promise<Plan>, aim: Aim, ready?: Promise<unknown>): Promise<boolean> {
    const { edits, link: left, opening: overtaken } = this;
    overtaken?.lifetime.abort();
    edits.letGo();
    const taken = [...(overtaken?.taken ?? []), ...(aim.keepsEdits ? [] : edits.waiting.splice(0))];
    const lifetime = new AbortController();
    const opening: Opening = (this.opening = { ...aim, lifetime, left, taken });
    this.openings++;
    const load = async (): Promise<Run> => {
      opening.plan = plan instanceof Promise ? await plan : plan;
      await ready;
      const insistOnGpu = (): void => void this.runWith({ backend: 'gpu' });
      const step = aim.goal?.step ?? 0;
      const request = { plan: opening.plan, snapshots: aim.snapshots, step, lifetime, insistOnGpu };
      const run = await this.browser.openRun(request, aim.loss);
      await run.fetchFrames(this.display.wants?.(run) ?? {});
      return run;
    };
    return (opening.done = Promise.allSettled([load()]).then(([result]) => {
      if (lifetime.signal.aborted) return new Promise(() => {}); // a later start has taken over
      if (result.status === 'fulfilled') this.adopt(result.value, opening);
      else {
        this.stay();
        (aim.refused ?? this.complain)(result.reason);
      }
      return result.status === 'fulfilled';
    }));
  }

  private adopt(run: Run, { goal, paused, starts }: Opening): void {
    if (starts) starts(run.plan);
    else this.hooks.changed();
    this.run?.request.lifetime.abort();
    [this.run, this.goal, this.paused, this.opening] = [run, goal, paused, undefined];
    [this.owedSteps, this.isStale, this.hasFailed, this.busySince] = [0, true, false, undefined];
    this.snapshotDue = performance.now() + SNAPSHOT_MS;
    // A paused run would not notice by itself. The listener outlives the run, so it must not hold it.
    void run.backend.gpu?.device.lost.then(this.refresh.bind(this));
    this.display.opened(run, !!starts);
  }

  private async fail(run: Run, error: unknown): Promise<void> {
    if (run !== this.run) return;
    this.hasFailed = true;
    if (!isDeviceLoss(error)) this.complain(`The run has stopped. ${messageOf(error)}`);
    else if (!this.opening)
      await this.goTo({ plan: run.plan, step: this.step }, { loss: error, keepsEdits: true });
  }

  /** No batch is so long that Pause would have to wait for it. */
  private stepsDue({ settings, report, pace }: Run): number {
    const { goal, owedSteps } = this;
    if (goal) return Math.max(0, Math.min(goal.step - settings.step, pace.most));
    this.owedSteps = 0;
    if (this.paused) return owedSteps;
    return (
      Math.min(this.stepsAFrame, pace.most) ||
      pace.stepsFor(settings, report.paceSpeed, this.display.isCloseUp)
    );
  }

  /** The work of one frame. Another run may take over at any `await`, and the player is then left to that. */
  private async advance(run: Run): Promise<void> {
    const { display, isStale } = this;
    if (run.isOver) return;
    this.isStale = false;
    if (this.goal?.isGivenUp && !this.opening) {
      this.leave(run.plan.acts.length);
      this.goal = undefined;
    }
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
    const [{ edits }, { log }] = [this, run];
    await run.step(0, this.complain);
    if (this.goal || edits.isEmpty) return;
    for (const queued of [...edits.waiting]) {
      const edit = await queued.make(run);
      if (edit && run.measurement.count <= QUICK_TO_SAVE && !log.isAt(queued.act)) await run.snapshot();
      if (this.opening || run.isOver) return;
      const isTaken = edit && (await run.apply(edit, this.complain));
      if (run.isOver) return;
      // A run that has begun to open in the meantime needs it too.
      queued.doneIn = run;
      if (!this.opening) edits.remove((other) => other === queued);
      if (!isTaken) continue;
      // The run leaves the course of its link here.
      if (log.next) this.leave(log.actsBegun + 1);
      log.record({ step: run.settings.step, ...edit }, queued.act);
      this.undoStack.forgetUndone();
      this.browser.dismiss('error');
      this.hooks.changed();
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
