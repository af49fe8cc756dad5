// One or more methods on one clock and one machine, from a snapshot or the start of a run.
import { JostleError, createSimulation, type Method, type Settings, type Simulation } from '../../index.js';
import type { Plan } from '../link/recipe.js';
import type { Census } from './census.js';
import type { Chains } from './chains.js';
import { Driver, type Edit, type Frame, type Report, type Wants } from './driver.js';
import { Log } from './log.js';
import type { Machine } from './machine.js';
import { kindOf, type Snapshot } from './snapshots.js';

const COUNTERS = ['steps', 'checks', 'collisions'] as const;

export const isLoss = (error: unknown): boolean =>
  error instanceof JostleError && error.code === 'device-lost';

export interface Lane {
  method: Method;
  driver: Driver;
  /** On the GPU, which is drawn from this; the CPU is drawn from `frame`. */
  simulation?: Simulation;
  frame?: Frame;
  chains?: Chains;
  report: Report;
  /** The last report that covers any steps. */
  rates?: Report['measurement'];
  totals: Record<(typeof COUNTERS)[number] | 'milliseconds', number>;
}

export class Session {
  readonly lanes: Lane[] = [];
  readonly log: Log;
  readonly census: Census;
  settings!: Settings;
  /** Grows whenever there is something new to draw. */
  version = 0;
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly opened: Plan,
    readonly machine: Machine,
    readonly origin: Snapshot,
    readonly life: AbortController,
  ) {
    this.log = new Log(opened.acts, origin.events.length);
    this.census = origin.census;
  }

  /** Aborting `life` frees all that it holds, even while it opens. */
  static async open(plan: Plan, machine: Machine, life: AbortController, from?: Snapshot): Promise<Session> {
    const { signal } = life;
    const building = new AbortController();
    const worker = machine.startWorker(machine.gpu ? AbortSignal.any([signal, building.signal]) : signal);
    const ways = plan.methods.length;
    const capacity = {
      most: Math.floor(machine.most / ways),
      holder: machine.holder + (ways > 1 ? `, with ${ways} methods,` : ''),
    };
    const origin = from ?? (await worker.build(plan.recipe, plan.methods[0], capacity));
    building.abort();

    const session = new Session(plan, machine, origin, life);
    for (const method of plan.methods) {
      const checkpoint = origin.checkpoints[kindOf(method)]!;
      const simulation =
        machine.gpu && (await createSimulation(checkpoint, { method, device: machine.gpu.device }));
      if (signal.aborted) simulation?.destroy();
      signal.addEventListener('abort', () => simulation?.destroy());
      const driver = simulation
        ? new Driver(simulation, origin.census)
        : await worker.drive(checkpoint, origin.census, method);
      const totals = { steps: 0, checks: 0, collisions: 0, milliseconds: 0 };
      session.lanes.push({ method, driver, simulation, report: await driver.report({}), totals });
    }
    await session.stepLanes(0);
    return session;
  }

  /** With every act so far, and those of a replay that are still to come. */
  get plan(): Plan {
    return { ...this.opened, acts: this.log.acts };
  }

  get recipe(): Plan['recipe'] {
    return this.opened.recipe;
  }

  /** Runs `task` once the earlier ones are done, so that it sees all lanes at one step. */
  inTurn<T>(task: () => Promise<T>): Promise<T> {
    const turn = this.queue.then(task);
    this.queue = turn.catch(() => {});
    return turn;
  }

  /** Takes the steps, with the acts that fall due. An event that the run refuses is left out. */
  async step(steps: number, refused: (error: unknown) => void = () => {}): Promise<void> {
    const { log } = this;
    const end = this.settings.step + steps;
    while (log.next && log.next.step <= end) {
      const { step, ...edit } = log.next;
      if (step > this.settings.step) await this.stepLanes(step - this.settings.step);
      if (await this.apply(edit, refused)) log.pass(this.settings.step);
      else log.dropNext();
    }
    if (end > this.settings.step) await this.stepLanes(end - this.settings.step);
  }

  /** Tells whether the run took it. The caller records it. */
  async apply(edit: Edit, refused: (error: unknown) => void): Promise<boolean> {
    try {
      for (const { driver } of this.lanes) this.settings = await driver.apply(edit);
    } catch (error) {
      if (isLoss(error) || this.life.signal.aborted) throw error;
      refused(error);
      return false;
    }
    this.version++;
    return true;
  }

  async fetchFrames(wants: Wants): Promise<void> {
    const { gpu } = this.machine;
    for (const lane of this.lanes) {
      lane.chains = wants.chains ? await lane.driver.chains() : undefined;
      if (!gpu) lane.frame = await lane.driver.frame(wants);
    }
    if (!gpu || wants.chains) this.version++;
  }

  async measure(wants: Wants): Promise<void> {
    for (const lane of this.lanes) {
      const { measurement } = (lane.report = await lane.driver.report(wants));
      if (measurement.steps > 0) lane.rates = measurement;
      for (const name of COUNTERS) lane.totals[name] += measurement[name];
      lane.totals.milliseconds += measurement.msPerStep * measurement.steps;
    }
    this.version++;
  }

  async snapshot(): Promise<Snapshot> {
    const checkpoints: Snapshot['checkpoints'] = {};
    for (const { method, driver } of this.lanes) checkpoints[kindOf(method)] ??= await driver.save();
    const bytes = Object.values(checkpoints).reduce((sum, { length }) => sum + length, 0);
    return { step: this.settings.step, events: this.log.past, checkpoints, bytes, census: this.census };
  }

  // One lane after another, so that each is timed alone.
  private async stepLanes(steps: number): Promise<void> {
    for (const { driver } of this.lanes) this.settings = await driver.step(steps);
    if (this.machine.gpu) this.version++;
  }
}
