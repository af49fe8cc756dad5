import { tick, type Clock } from '../model/clock.js';
import type { Discs, Slots } from '../model/discs.js';
import { fly } from '../model/drift.js';
import {
  exactMethodFor,
  packPair,
  planFor,
  type Bins,
  type Engine,
  type EngineStart,
  type FieldSums,
  type Positions,
} from '../model/engine.js';
import { holdBack } from '../model/obstacles.js';
import type { StepParameters } from '../model/parameters.js';
import { bySum, emptyTally, totalsOf, type Totals } from '../model/tally.js';
import type { World } from '../model/world.js';
import { countDistances, countSpeeds, sumFields } from '../reference/reductions.js';
import { slotsOf } from '../reference/slots.js';
import { Heap } from './heap.js';
import { instantiate, kernelModule, type Work } from './kernels.js';
import { CPU_METHODS, type Notes } from './methods.js';
import { Team, threadsFor } from './team.js';
import { Workspace } from './workspace.js';

/** Milliseconds of stepping between turns of the event loop, so that signals and timers are served. */
const SLICE = 100;

/** The fast path: kernels in WebAssembly on one thread or more, and src/model for the few discs that meet a surface. */
export class CpuEngine implements Engine {
  readonly backend = 'cpu';
  readonly clock: Clock;
  readonly mostWaves = 0;
  private params!: StepParameters;
  private readonly notes: Notes = { hasList: false, tally: emptyTally() };
  /** What the kernels have summed so far. */
  private readonly summed = totalsOf(emptyTally());
  /** Both are dropped on `destroy`, as a browser has addresses for only some hundred memories. */
  private open?: { space: Workspace; team: Team };

  static async open(start: EngineStart, asked?: number): Promise<CpuEngine> {
    const { method, setup, discs, params } = start;
    const threads = threadsFor(discs.count, asked);
    const module = await kernelModule(threads > 1);
    const heap = new Heap(threads > 1);
    const kernels = await instantiate(module, heap.memory);
    const { arrange } = CPU_METHODS[method];
    const slots = slotsOf(discs, params.rules);
    const plan = arrange ? undefined : planFor(method, setup, discs);
    const space = new Workspace(heap, kernels, start, arrange?.(slots) ?? slots, plan, threads);
    const team = new Team(kernels);
    const engine = new CpuEngine(start, threads, space, team);
    await team.hire(threads - 1, module, heap.memory).catch((error: unknown) => {
      engine.destroy();
      throw error;
    });
    return engine;
  }

  private constructor(
    private readonly start: EngineStart,
    readonly threads: number,
    space: Workspace,
    team: Team,
  ) {
    this.open = { space, team };
    this.clock = structuredClone(start.clock);
    this.configure(start.params);
  }

  private get space(): Workspace {
    return this.open!.space;
  }

  configure(params: StepParameters): void {
    this.params = params;
    this.notes.hasList = false;
    this.space.configure(params);
  }

  private *step(space: Workspace): Work {
    const { params, notes } = this;
    const now = tick(this.clock, params, this.start.setup.seed);
    const worldNow = (): World => ({
      discs: space.records.inPlace(),
      params,
      tick: now,
      tally: notes.tally,
      lastHit: NO_HITS,
    });
    space.setTick(now);
    yield 'drift';
    let world: World | undefined;
    space.forListed((slot) => fly((world ??= worldNow()), 4 * slot, 4 * slot + 1));

    if (yield* CPU_METHODS[this.start.method].search(space, notes)) {
      yield 'resolve';
      space.kernels.resolveRest();
    }

    if (!params.obstacles) return;
    yield 'findCrossings';
    const [after, origins] = [worldNow(), space.array('origins')];
    space.forListed((slot) => {
      const index = after.discs.index[4 * slot];
      holdBack(after, 4 * slot, params.obstacles!, origins[2 * index], origins[2 * index + 1]);
    });
  }

  private *slice(space: Workspace, step: number): Work {
    const pause = performance.now() + SLICE;
    do yield* this.step(space);
    while (this.clock.step < step && performance.now() < pause);
  }

  async runTo(step: number): Promise<void> {
    while (this.clock.step < step && this.open) {
      await this.open.team.perform(this.slice(this.space, step));
      if (this.clock.step < step) await new Promise((resume) => setTimeout(resume));
    }
  }

  async read(): Promise<Discs> {
    return this.space.records.read(this.start.discs);
  }

  async lastHits(): Promise<Uint32Array> {
    return new Uint32Array(this.space.array('lastHit').subarray(0, this.start.discs.count));
  }

  async anchors(): Promise<Positions | undefined> {
    if (!this.notes.hasList) return undefined;
    const { records } = this.space;
    const anchors = this.space.array('anchors');
    return { x: records.byIndex(anchors, 2), y: records.byIndex(anchors.subarray(1), 2) };
  }

  async totals(): Promise<{ run: Totals; state: Totals }> {
    const { space, team } = this.open!;
    const [inKernels, onHost] = [space.drainSums(this.summed), totalsOf(this.notes.tally)];
    const fastest = Math.max(inKernels.fastest, onHost.fastest);
    await team.perform(
      (function* (): Work {
        yield 'survey';
      })(),
    );
    return { run: { ...bySum((name) => inKernels[name] + onHost[name]), fastest }, state: space.drainSums() };
  }

  // In a run of its own, so that asking changes neither the slots nor the counters of this one.
  async pairs(): Promise<Float64Array> {
    const method = exactMethodFor(this.start.method);
    const twin = await CpuEngine.open({ ...this.start, method, discs: await this.read() }, 1);
    const { space, team } = twin.open!;
    await team.perform(CPU_METHODS[method].search(space, twin.notes));
    const { index } = space.records.inPlace();
    const lists = space.contacts.slots();
    const packed = new Float64Array(lists.reduce((sum, { length }) => sum + length / 2, 0));
    let count = 0;
    for (const slots of lists)
      for (let k = 0; k < slots.length; k += 2)
        packed[count++] = packPair(index[4 * slots[k]], index[4 * slots[k + 1]]);
    return packed;
  }

  private slots(): Slots {
    return this.space.records.copy();
  }

  async countSpeeds(bins: Bins): Promise<number[]> {
    return countSpeeds(this.slots(), bins);
  }

  async countDistances(bins: Bins): Promise<number[]> {
    return countDistances(this.slots(), this.start.setup.box, bins);
  }

  async sumFields(x: Bins, y: Bins): Promise<FieldSums> {
    return sumFields(this.slots(), x, y);
  }

  destroy(): void {
    this.open?.team.dismiss();
    this.open = undefined;
  }
}

/** Surfaces note no hits. */
const NO_HITS = new Uint32Array(0);
