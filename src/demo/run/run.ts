// One plan under way: a simulation for each of its methods, all at the same step, and the log of the visitor's acts.
import {
  JostleError,
  createSimulation,
  type Measurement,
  type Method,
  type Settings,
  type Simulation,
} from '../../index.js';
import type { Plan, Recipe } from '../link/recipe.js';
import type { Backend } from './backend.js';
import type { Chains } from './chains.js';
import type { InitialDiscs } from './initial-discs.js';
import { Log } from './log.js';
import { Pace } from './pace.js';
import { SimulationProxy, type Edit, type Frame, type Report, type Wants } from './simulation-proxy.js';
import { kindOf, type Snapshot, type Snapshots } from './snapshots.js';

export const NO_CHAINS =
  'The stochastic method cannot follow a chain, as it does not know which discs are near each other.';
export const isUnfit = ({ bond }: Edit, methods: readonly Method[]): boolean =>
  bond !== undefined && methods.includes('stochastic');

const COUNTERS = ['steps', 'checks', 'collisions'] as const;

export const isDeviceLoss = (error: unknown): boolean =>
  error instanceof JostleError && error.code === 'device-lost';

/** One of the methods that run side by side. */
export interface Lane {
  method: Method;
  simulation: SimulationProxy;
  /** The GPU draws from the simulation itself, and the CPU from `frame`. */
  onGpu?: Simulation;
  frame?: Frame;
  chains?: Chains;
  report: Report;
  /** The last measurement that covers any steps. */
  rates?: Measurement;
  totals: Record<(typeof COUNTERS)[number], number>;
}

export interface RunRequest {
  plan: Plan;
  /** The run opens at the last of these that the plan passes through by `step`, or else at its start. */
  snapshots: Snapshots;
  step: number;
  /** Aborting it frees all that the run holds, even while it opens. */
  lifetime: AbortController;
  /** Moves the run to the GPU, should the visitor want one that has failed its test. */
  insistOnGpu?(): void;
}

export class Run {
  readonly lanes: Lane[] = [];
  readonly log: Log;
  readonly initial: InitialDiscs;
  readonly pace = new Pace();
  settings!: Settings;
  /** Grows whenever there is something new to draw. */
  version = 0;
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly request: RunRequest,
    readonly backend: Backend,
    from: Snapshot,
  ) {
    this.log = new Log(request.plan.acts, from.events.length);
    this.initial = from.initial;
  }

  static async open(request: RunRequest, backend: Backend): Promise<Run> {
    const { plan, snapshots, step, lifetime } = request;
    const [{ signal }, { gpu }, ways] = [lifetime, backend, plan.methods.length];
    // A run on the GPU needs the worker only to build its scene.
    const building = new AbortController();
    const worker = backend.startWorker(gpu ? AbortSignal.any([signal, building.signal]) : signal);
    let from = snapshots.nearest(plan, step);
    if (!from) {
      const holder = backend.holder + (ways > 1 ? `, with ${ways} methods,` : '');
      from = await worker.build(plan.recipe, plan.methods, {
        most: Math.floor(backend.most / ways),
        holder,
      });
      snapshots.add(from);
    }
    building.abort();

    const run = new Run(request, backend, from);
    for (const method of plan.methods) {
      const checkpoint = from.checkpoints[kindOf(method)]!;
      const onGpu =
        gpu && (await createSimulation(checkpoint, { method, backend: 'gpu', device: gpu.device }));
      if (signal.aborted) onGpu?.destroy();
      signal.addEventListener('abort', () => onGpu?.destroy());
      const simulation = onGpu
        ? new SimulationProxy(onGpu, from.initial)
        : await worker.simulate(checkpoint, from.initial, {
            method,
            backend: backend.isReference ? 'reference' : 'cpu',
          });
      const totals = { steps: 0, checks: 0, collisions: 0 };
      run.lanes.push({ method, simulation, onGpu, report: await simulation.report({}), totals });
    }
    await run.stepLanes(0);
    return run;
  }

  /** With every act so far, and those of a replay that are still to come. */
  get plan(): Plan {
    return { ...this.request.plan, acts: this.log.acts };
  }

  get recipe(): Recipe {
    return this.request.plan.recipe;
  }

  /** The first method's, which plots, tools and files follow. */
  get report(): Report {
    return this.lanes[0].report;
  }

  get measurement(): Measurement {
    return this.report.measurement;
  }

  get isOver(): boolean {
    return this.request.lifetime.signal.aborted;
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
      // Before its discs are added, and before any other lane takes it.
      if (isUnfit(edit, this.plan.methods)) throw new Error(NO_CHAINS);
      await this.inEachLane((simulation) => simulation.apply(edit));
    } catch (error) {
      if (isDeviceLoss(error) || this.isOver) throw error;
      refused(error);
      return false;
    }
    this.version++;
    return true;
  }

  async fetchFrames(wants: Wants): Promise<void> {
    const { gpu } = this.backend;
    for (const lane of this.lanes) {
      lane.chains = wants.chains ? await lane.simulation.chains() : undefined;
      if (!gpu) lane.frame = await lane.simulation.frame(wants);
    }
    if (!gpu || wants.chains) this.version++;
  }

  async measure(wants: Wants): Promise<void> {
    for (const lane of this.lanes) {
      const { measurement } = (lane.report = await lane.simulation.report(wants));
      if (measurement.steps > 0) lane.rates = measurement;
      for (const name of COUNTERS) lane.totals[name] += measurement[name];
    }
    this.version++;
  }

  /** Takes one, and adds it to the run's own. */
  async snapshot(isRoutine = false): Promise<Snapshot> {
    const checkpoints: Snapshot['checkpoints'] = {};
    for (const { method, simulation } of this.lanes) checkpoints[kindOf(method)] ??= await simulation.save();
    const snapshot = { step: this.settings.step, events: this.log.past, checkpoints, initial: this.initial };
    this.request.snapshots.add(snapshot, isRoutine);
    return snapshot;
  }

  private async stepLanes(steps: number): Promise<void> {
    await this.inEachLane((simulation) => simulation.step(steps));
    if (this.backend.gpu) this.version++;
  }

  /** One lane after another, so that each is timed alone. The run's settings are the first one's. */
  private async inEachLane(work: (simulation: SimulationProxy) => Promise<Settings>): Promise<void> {
    const settings: Settings[] = [];
    for (const { simulation } of this.lanes) settings.push(await work(simulation));
    [this.settings] = settings;
  }
}
