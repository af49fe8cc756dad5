// One run of one or more methods on one clock, from its start until the next restart.
import {
  createSimulation,
  type Change,
  type Method,
  type SceneEvent,
  type Settings,
  type Simulation,
} from '../../index.js';
import type { Plan } from '../link/recipe.js';
import { Driver, type Census, type Frame, type Report } from './driver.js';
import type { Machine } from './machine.js';
import type { Start } from './worker.js';
import { startWorker } from './workers.js';

/** A snapshot reads every disc back, so it is taken seldom, and for at most a hundredth of the time. */
const SNAPSHOT_MS = 5000;
const COUNTERS = ['steps', 'checks', 'collisions'] as const;

export interface Lane {
  method: Method;
  driver: Driver;
  /** On the GPU, which is drawn from this; the CPU is drawn from `frame`. */
  simulation?: Simulation;
  frame?: Frame;
  report: Report;
  /** The last report that covers any steps. */
  rates?: Report['measurement'];
  totals: Record<(typeof COUNTERS)[number] | 'milliseconds', number>;
}

/** All that a run needs to go on elsewhere. */
export interface Snapshot {
  starts: Start[];
  live: SceneEvent[];
}

export class Session {
  readonly lanes: Lane[] = [];
  settings!: Settings;
  /** The changes made since the start. */
  live: SceneEvent[];
  readonly census: Census;
  /** Grows whenever there is something new to draw. */
  version = 0;
  private snapshotDue = performance.now() + SNAPSHOT_MS;
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly plan: Plan,
    readonly machine: Machine,
    public snapshot: Snapshot,
    readonly life: AbortController,
  ) {
    this.live = [...snapshot.live];
    this.census = snapshot.starts[0].census;
  }

  /** Aborting `life` frees all that it holds, even while it opens. */
  static async open(plan: Plan, machine: Machine, life: AbortController, from?: Snapshot): Promise<Session> {
    const { signal } = life;
    const building = new AbortController();
    const worker = startWorker(machine.gpu ? AbortSignal.any([signal, building.signal]) : signal);
    const ways = plan.methods.length;
    const capacity = {
      most: Math.floor(machine.most / ways),
      holder: machine.holder + (ways > 1 ? `, with ${ways} methods,` : ''),
    };
    const snapshot = from ?? {
      starts: Array<Start>(ways).fill(await worker.build(plan.recipe, plan.methods[0], capacity)),
      live: [],
    };
    building.abort();

    const session = new Session(plan, machine, snapshot, life);
    for (const [k, method] of plan.methods.entries()) {
      const start = snapshot.starts[k];
      const simulation =
        machine.gpu && (await createSimulation(start.checkpoint, { method, device: machine.gpu.device }));
      if (signal.aborted) simulation?.destroy();
      signal.addEventListener('abort', () => simulation?.destroy());
      const driver = simulation ? new Driver(simulation, start.census) : await worker.drive(start, method);
      const totals = { steps: 0, checks: 0, collisions: 0, milliseconds: 0 };
      session.lanes.push({ method, driver, simulation, report: await driver.report(), totals });
    }
    await session.step(0);
    return session;
  }

  /** Runs `task` once the earlier ones are done, so that it sees all lanes at one step. */
  inTurn<T>(task: () => Promise<T>): Promise<T> {
    const turn = this.queue.then(task);
    this.queue = turn.catch(() => {});
    return turn;
  }

  // One lane after another, so that each is timed alone.
  async step(steps: number): Promise<void> {
    for (const { driver } of this.lanes) this.settings = await driver.step(steps);
    if (this.machine.gpu) this.version++;
  }

  async set(change: Change): Promise<void> {
    for (const { driver } of this.lanes) this.settings = await driver.set(change);
    const { step } = this.settings;
    const last = this.live.at(-1);
    const overruled = last?.step === step && Object.keys(last.set).every((key) => key in change);
    this.live.splice(this.live.length - Number(overruled), 1, { step, set: change });
    this.version++;
  }

  async fetchFrames(withCollisions: boolean): Promise<void> {
    if (this.machine.gpu) return;
    for (const lane of this.lanes) lane.frame = await lane.driver.frame(withCollisions);
    this.version++;
  }

  async measure(): Promise<void> {
    for (const lane of this.lanes) {
      const { measurement } = (lane.report = await lane.driver.report());
      if (measurement.steps > 0) lane.rates = measurement;
      for (const name of COUNTERS) lane.totals[name] += measurement[name];
      lane.totals.milliseconds += measurement.msPerStep * measurement.steps;
    }
    this.version++;
  }

  /** Only a GPU can be lost. */
  async snapshotIfDue(): Promise<void> {
    const started = performance.now();
    if (!this.machine.gpu || started < this.snapshotDue) return;
    const saved = await Promise.all(this.lanes.map(({ driver }) => driver.save()));
    this.snapshot = {
      starts: saved.map((checkpoint) => ({ checkpoint, census: this.census })),
      live: [...this.live],
    };
    this.snapshotDue = performance.now() + Math.max(SNAPSHOT_MS, 100 * (performance.now() - started));
  }
}
