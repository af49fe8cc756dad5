// Keeps a session going: play and pause, changes, replays and restarts.
import { RULES, type Change } from '../../index.js';
import type { Link, Mark } from '../link/link.js';
import { afresh, withEvents, type Plan, type Recipe } from '../link/recipe.js';
import { grouped, messageOf } from '../ui/format.js';
import { complain, dismiss, notify } from '../ui/notices.js';
import { Pace } from './pace.js';
import { isLoss, openSession, resume } from './recovery.js';
import type { Session } from './session.js';

export type State = 'loading' | 'replaying' | 'running' | 'paused' | 'stopped';

export interface Audience {
  /** The milliseconds between measurements while it runs. */
  reportEvery: number;
  /** Whether drawing on the CPU needs the discs' last collisions. */
  showsCollisions(): boolean;
  opened(session: Session): void;
  /** Runs between steps, so it may ask the lanes for more. */
  measured(session: Session): void | Promise<void>;
  /** The run's link is no longer what it was, or a change to the run was refused. */
  edited(): void;
}

export class Player {
  session?: Session;
  /** 0 leaves it to the pace. */
  stepsAFrame = 0;
  /** Where a replay ends. */
  goal?: Mark & { step: number };
  private paused = false;
  private opening?: AbortController;
  /** The plan that is being opened, on which a further edit builds. */
  private upcoming?: Plan;
  private pace = new Pace();
  private readonly changes = new Map<string, Change>();
  private owedSteps = 0;
  /** Whether what is shown lags behind the run. */
  private stale = true;
  private busy?: Session;
  private busySince = 0;
  private failed?: Session;
  private measuredAt = 0;

  constructor(private readonly audience: Audience) {}

  get state(): State {
    if (this.opening) return 'loading';
    if (!this.session || this.failed === this.session) return 'stopped';
    if (this.goal) return 'replaying';
    return this.paused && !this.hasWork && !this.busy ? 'paused' : 'running';
  }

  get isPaused(): boolean {
    return this.paused && !this.goal;
  }

  /** How long the steps under way have taken. */
  get waitedMs(): number {
    return this.busy ? performance.now() - this.busySince : 0;
  }

  /** The run so far, with every change that was made to it. */
  get plan(): Plan | undefined {
    const { session } = this;
    return session && { ...session.plan, recipe: withEvents(session.plan.recipe, session.live) };
  }

  /** Tells whether it started. If not, the visitor has been told why, and the run before goes on. */
  async start(plan: Plan | (() => Promise<Plan>), link?: Partial<Link>): Promise<boolean> {
    const started = await this.open(async (life) => {
      const chosen = typeof plan === 'function' ? await plan() : plan;
      life.signal.throwIfAborted();
      return openSession((this.upcoming = chosen), life);
    });
    if (!started) return false;
    const { step, hash, rules = this.session!.settings.rules, paused } = link ?? {};
    this.goal = step === undefined ? undefined : { step, hash, rules };
    if (link)
      this.paused = paused ?? (step !== undefined || matchMedia('(prefers-reduced-motion: reduce)').matches);
    if (hash && step === undefined)
      notify('link', 'The link has a hash but no step, so there is nothing to compare it with.');
    if (rules > RULES)
      notify(
        'link',
        `The link was made under rules ${rules}, and runs here under rules ${RULES}: its future will differ.`,
      );
    return true;
  }

  /** Starts the present run again, with its settings as they stand, and with what `edit` changes. */
  async restart(edit: (recipe: Recipe) => Partial<Plan> = () => ({})): Promise<void> {
    const { plan, live = [] } = (this.upcoming ? { plan: this.upcoming } : this.session) ?? {};
    if (!plan) return;
    const recipe = afresh(plan.recipe, live);
    dismiss('error', 'link');
    await this.start({ ...plan, recipe, ...edit(recipe) });
    this.audience.edited();
  }

  toggle(): void {
    this.paused = !this.isPaused;
    this.goal = undefined;
    this.stale = true;
  }

  stepOnce(): void {
    if (this.isPaused) this.owedSteps++;
    else this.toggle();
  }

  /** Applied before the next step, unless another change to the same keys comes first. It ends a replay. */
  set(change: Change): void {
    this.goal = undefined;
    this.changes.set(Object.keys(change).join(), change);
  }

  refresh(): void {
    this.stale = true;
  }

  /** The run as it stands, with its step while it rests there or is on its way there. */
  get link(): Link | undefined {
    const { plan, goal, paused } = this;
    if (!plan || goal) return plan && { ...plan, ...goal };
    const { step, rules } = this.session!.settings;
    return { ...plan, rules, ...(paused && step > 0 ? { step } : { paused }) };
  }

  /** The run with its step and hash, once the steps under way are done. */
  async mark(): Promise<(Plan & Required<Mark>) | undefined> {
    const { session } = this;
    return session?.inTurn(async () => {
      await this.measure(session);
      const { step, hash, rules } = session.lanes[0].report.measurement;
      return { ...session.plan, recipe: withEvents(session.plan.recipe, session.live), rules, step, hash };
    });
  }

  /** Call it in every frame. It never waits: a frame that comes while steps are under way adds none. */
  tick(): void {
    const { session } = this;
    if (!session || this.opening || [this.busy, this.failed].includes(session) || !this.hasWork) return;
    [this.busy, this.busySince] = [session, performance.now()];
    void session
      .inTurn(() => this.work(session))
      .catch((error: unknown) => this.fail(session, error))
      .finally(() => this.busy === session && (this.busy = undefined));
  }

  private get hasWork(): boolean {
    return !this.isPaused || this.stale || this.owedSteps > 0 || this.changes.size > 0;
  }

  private async open(make: (life: AbortController) => Promise<Session>): Promise<boolean> {
    this.opening?.abort();
    this.upcoming = undefined;
    const life = (this.opening = new AbortController());
    try {
      const session = await make(life);
      await session.fetchFrames(this.audience.showsCollisions());
      life.signal.throwIfAborted();
      this.adopt(session);
      return true;
    } catch (error) {
      if (life.signal.aborted) return new Promise(() => {}); // a later start has taken over
      life.abort();
      complain(error);
      return false;
    } finally {
      if (this.opening === life) this.opening = this.upcoming = undefined;
    }
  }

  private adopt(session: Session): void {
    this.session?.life.abort();
    this.session = session;
    this.pace = new Pace();
    this.changes.clear();
    [this.busy, this.owedSteps, this.stale] = [undefined, 0, true];

    // A paused run would not notice by itself. The listener outlives the session, so it must not hold it.
    void session.machine.gpu?.device.lost.then(this.refresh.bind(this));
    this.audience.opened(session);
  }

  private stepsDue({ settings, lanes }: Session): number {
    if (this.goal) return Math.max(0, Math.min(this.goal.step - settings.step, this.pace.most));
    if (!this.paused) return this.stepsAFrame || this.pace.lively(settings, lanes[0].report.topSpeed);
    const steps = this.owedSteps;
    this.owedSteps = 0;
    return steps;
  }

  private async work(session: Session): Promise<void> {
    const { pace, goal, stale } = this;
    this.stale = false;
    await this.applyChanges(session);
    const [steps, started] = [this.stepsDue(session), performance.now()];
    if (steps > 0) {
      await session.step(steps);
      pace.took(steps, performance.now() - started, goal !== undefined);
    }
    await session.fetchFrames(this.audience.showsCollisions());
    const arrived = goal && goal === this.goal && session.settings.step >= goal.step;
    if (stale || arrived || this.isPaused || started - this.measuredAt >= this.audience.reportEvery)
      await this.measure(session);
    if (arrived) this.arrive(session, goal);
    else if (steps > 0 && this.isPaused) this.audience.edited();
    if (steps > 0) await session.snapshotIfDue();
  }

  private async applyChanges(session: Session): Promise<void> {
    const changes = [...this.changes.values()];
    this.changes.clear();
    for (const change of changes) {
      await session.set(change).catch((error: unknown) => {
        if (isLoss(error) || session !== this.session) throw error;
        complain(error);
      });
    }
    if (changes.length > 0) this.audience.edited();
  }

  private async measure(session: Session): Promise<void> {
    this.measuredAt = performance.now();
    await session.measure();
    await this.audience.measured(session);
  }

  private arrive({ lanes }: Session, { step, hash, rules = RULES }: Mark & { step: number }): void {
    this.goal = undefined;
    if (!hash || rules > RULES) return;
    const found = lanes[0].report.measurement.hash;
    const verdict =
      found === hash ? `the sender's hash, ${hash}` : `the hash ${found}, but the link expects ${hash}`;
    notify('link', `Replayed to step ${grouped(step)}, with ${verdict}.`);
  }

  private async fail(session: Session, error: unknown): Promise<void> {
    if (session !== this.session) return;
    this.failed = session;
    if (!isLoss(error)) return notify('error', `The run has stopped. ${messageOf(error)}`);
    if (!this.opening && (await this.open((life) => resume(session, error, life)))) this.audience.edited();
  }
}
