// Moves one session on: steps, the visitor's wishes, measurements and snapshots, a turn in each frame.
import { RULES } from '../../index.js';
import type { Link, Mark } from '../link/link.js';
import type { Plan } from '../link/recipe.js';
import { messageOf } from '../ui/format.js';
import type { Topic } from '../ui/notices.js';
import type { Keeper } from '../view.js';
import type { Wants } from './driver.js';
import { Pace } from './pace.js';
import type { Session } from './session.js';
import type { Snapshots } from './snapshots.js';
import { verdictOn } from './verdict.js';
import type { Wishes } from './wishes.js';

export interface Audience {
  /** The milliseconds between measurements while it runs. */
  reportEvery: number;
  /** What to fetch beside the usual. */
  wants(session: Session): Wants;
  /** `isNew` unless it is the same run at another step or on another machine. */
  opened(session: Session, isNew: boolean): void;
  /** Runs between steps, so it may ask the lanes for more. */
  measured(session: Session): void | Promise<void>;
  /** A change to the run was made or refused. */
  edited?(): void;
}

export interface Messenger {
  notify(topic: Topic, text: string): void;
  dismiss(...topics: Topic[]): void;
}

/** Where a replay ends. The visitor's `own` leads back to where the run was, and wishes wait for its end. */
export type Goal = Mark & { step: number; own?: boolean };

/** Where a run is going. It is `paused` once it has reached any goal. */
export interface Heading {
  goal?: Goal;
  paused: boolean;
}

interface Surroundings {
  audience: Audience;
  keeper: Keeper;
  host: Messenger;
  wishes: Wishes;
  /** Whether another session is being opened, which wishes must wait for. */
  isLeaving(): boolean;
  /** The visitor has done something new. */
  acted(): void;
}

/** A snapshot reads every disc back, so it is taken seldom, and for at most a hundredth of the time. */
const SNAPSHOT_MS = 5000;
/** Up to so many discs, each act begins with a snapshot, and so is undone at once. */
const QUICK_TO_SAVE = 100_000;

export class Playback implements Heading {
  goal?: Goal;
  paused: boolean;
  owedSteps = 0;
  /** Whether what is shown lags behind the run. */
  stale = true;
  failed = false;
  /** When the turn under way began. */
  busySince?: number;
  private readonly pace = new Pace();
  private measuredAt = 0;
  private snapshotDue = performance.now() + SNAPSHOT_MS;

  constructor(
    readonly session: Session,
    readonly snapshots: Snapshots,
    { goal, paused }: Heading,
    private readonly around: Surroundings,
  ) {
    [this.goal, this.paused] = [goal, paused];
  }

  get hasWork(): boolean {
    return !this.rests || this.stale || this.owedSteps > 0 || !!this.around.wishes.first;
  }

  /** The run as it stands, or where its replay ends. It has what the visitor has asked for and not yet got. */
  get link(): Link & Plan {
    const { session, goal, paused } = this;
    const { step, hash, rules = session.settings.rules }: Goal = goal ?? session.settings;
    const { plan } = session;
    const acts = this.around.wishes.after(plan.acts, step, session);
    return { ...plan, acts, rules, step: step || hash ? step : undefined, hash, paused };
  }

  /** The run with its step and hash, once the steps under way are done. During a replay it is the sender's. */
  mark(): Promise<Plan & Goal> {
    return this.session.inTurn(async () => {
      if (!this.goal) await this.catchUp().then(() => this.measure());
      const { step, hash } = this.goal ?? this.session.lanes[0].report.measurement;
      return { ...this.link, step, hash, paused: undefined };
    });
  }

  /** `stepsAFrame` of 0 leaves them to the pace. */
  async turn(stepsAFrame: number): Promise<void> {
    this.busySince = performance.now();
    await this.session.inTurn(() => this.work(stepsAFrame)).finally(() => (this.busySince = undefined));
  }

  /** To be called between steps. */
  async snap(isRoutine = false): Promise<void> {
    const started = performance.now();
    const snapshot = await this.session.snapshot();
    this.snapshots.add(snapshot, isRoutine);
    if (!isRoutine || this.isOver) return;
    this.around.keeper.snapped(snapshot);
    this.snapshotDue = performance.now() + Math.max(SNAPSHOT_MS, 100 * (performance.now() - started));
  }

  private get rests(): boolean {
    return this.paused && !this.goal;
  }

  private get isOver(): boolean {
    return this.session.life.signal.aborted;
  }

  private readonly complain = (error: unknown): void => this.around.host.notify('error', messageOf(error));

  /** No batch is so long that Pause would have to wait for it. */
  private stepsDue(stepsAFrame: number): number {
    const { goal, pace, owedSteps } = this;
    const { settings, lanes } = this.session;
    if (goal) return Math.max(0, Math.min(goal.step - settings.step, pace.most));
    this.owedSteps = 0;
    if (this.paused) return owedSteps;
    return Math.min(stepsAFrame, pace.most) || pace.lively(settings, lanes[0].report.liveliness);
  }

  private async work(stepsAFrame: number): Promise<void> {
    const { session, stale } = this;
    const { audience, keeper } = this.around;
    this.stale = false;
    await this.catchUp();
    const [goal, steps, started] = [this.goal, this.stepsDue(stepsAFrame), performance.now()];
    if (steps > 0) {
      await session.step(steps, this.complain);
      this.pace.took(steps, performance.now() - started, goal !== undefined || stepsAFrame > 0);
    }
    await session.fetchFrames(audience.wants(session));
    if (this.isOver) return;
    const arrived = goal && goal === this.goal && session.settings.step >= goal.step;
    if (stale || arrived || this.rests || started - this.measuredAt >= audience.reportEvery)
      await this.measure();
    if (arrived) this.arrive(goal);
    else if (steps > 0 && this.rests) keeper.changed();
    if (steps > 0 && started >= this.snapshotDue) await this.snap(true);
  }

  /** Applies the acts that are due, and then what the visitor has asked for. */
  private async catchUp(): Promise<void> {
    const { session } = this;
    const { wishes, keeper, host, audience, isLeaving, acted } = this.around;
    const { log } = session;
    await session.step(0, this.complain);
    if (this.goal?.own || !wishes.first) return;
    for (const wish of wishes.all) {
      const edit = await wish.edit(session);
      const isQuick = session.lanes[0].report.measurement.count <= QUICK_TO_SAVE;
      if (edit && isQuick && !log.isAt(wish.act)) await this.snap();
      if (isLeaving() || this.isOver) return;
      const isTaken = edit && (await session.apply(edit, wish.refused ?? this.complain));
      wishes.clear([wish]);
      if (!isTaken) continue;
      // The run leaves the course of its link here, and Back returns to that.
      if (log.next || this.goal) keeper.leaving(true);
      this.goal = undefined;
      log.dropFuture();
      log.record({ step: session.settings.step, ...edit }, wish.act);
      host.dismiss('error');
      acted();
      keeper.changed();
    }
    audience.edited?.();
  }

  private async measure(): Promise<void> {
    const { audience } = this.around;
    this.measuredAt = performance.now();
    await this.session.measure(audience.wants(this.session));
    if (!this.isOver) await audience.measured(this.session);
  }

  private arrive({ step, hash, rules = RULES }: Goal): void {
    this.goal = undefined;
    const found = this.session.lanes[0].report.measurement.hash;
    if (hash && rules === RULES) this.around.host.notify(...verdictOn(step, hash, found));
  }
}
