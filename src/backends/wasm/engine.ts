import { exactMethodFor } from '../../core/methods.js';
import {
  addTotals,
  emptyTally,
  totalsOf,
  type ObstacleImpulses,
  type SumName,
  type Totals,
} from '../../core/tally.js';
import { tick } from '../../physics/clock.js';
import { exchangesDiscs, needsFinish, type StepParameters } from '../../physics/parameters.js';
import { offersOf } from '../../physics/sources/births.js';
import type { Population } from '../../physics/sources/exchange.js';
import { moversOf } from '../../physics/surfaces/bodies.js';
import {
  packPair,
  planForStart,
  positionsByRank,
  type Engine,
  type EngineStart,
  type Load,
  type Positions,
} from '../engine.js';
import { DiscStore } from '../host/disc-store.js';
import { BUSY_MS, yieldToEventLoop } from '../host/busy.js';
import { HostEngine } from '../host/engine.js';
import { asSlots } from '../host/slots.js';
import { Heap, sharedBytesFor } from './heap.js';
import { CPU_LAWS } from './laws/index.js';
import { CPU_METHODS } from './methods/index.js';
import { instantiate, kernelModule, type Kernels, type Work } from './module.js';
import { ThreadPool, threadsFor } from './threads.js';
import { Workspace } from './workspace.js';

/** The fast path: kernels in WebAssembly, on one thread or more. */
export class CpuEngine extends HostEngine implements Engine {
  readonly backend = 'cpu';
  population!: Population;
  private params!: StepParameters;
  private readonly law = CPU_LAWS[this.start.setup.contact];
  /** What the kernels have summed so far. */
  private readonly summed = totalsOf(emptyTally());
  private readonly impulses: ObstacleImpulses = new Map();
  /** All are dropped on `destroy`, as a browser has addresses for only some hundred memories. */
  private open?: { space: Workspace; store: DiscStore; pool: ThreadPool };
  /** Searches a copy of the discs for `pairs`. */
  private pairSearch?: CpuEngine;

  static async open(start: EngineStart, asked?: number): Promise<CpuEngine> {
    const threads = threadsFor(Math.max(start.census.count, start.capacity), asked);
    const module = await kernelModule(threads > 1);
    const heap = new Heap(threads > 1 ? sharedBytesFor(start.capacity) : undefined);
    const kernels = await instantiate(module, heap.memory);
    const engine = new CpuEngine(start, threads, heap, kernels);
    await engine.open!.pool.start(threads - 1, module, heap.memory).catch((error: unknown) => {
      engine.destroy();
      throw error;
    });
    return engine;
  }

  private constructor(
    start: EngineStart,
    readonly threads: number,
    heap: Heap,
    kernels: Kernels,
  ) {
    super(start);
    this.load(heap, kernels, new ThreadPool(kernels));
  }

  private get space(): Workspace {
    return this.open!.space;
  }

  protected get store(): DiscStore {
    return this.open!.store;
  }

  private load(heap: Heap, kernels: Kernels, pool: ThreadPool): void {
    const { start } = this;
    const { method, setup, discs, params } = start;
    const { arrange } = CPU_METHODS[method];
    const slots = asSlots(discs);
    const plan = arrange ? undefined : planForStart(start);
    const space = new Workspace(
      heap,
      kernels,
      start,
      arrange?.(slots) ?? slots,
      plan,
      this.threads,
      this.impulses,
    );
    const store = new DiscStore(space.records, start, setup.box);
    [this.open, this.population] = [{ space, store, pool }, store.population];
    this.configure(params);
  }

  async reload(load: Load, params: StepParameters): Promise<void> {
    const { space, pool } = this.open!;
    space.drainSums(this.summed);
    space.obstacleImpulses();
    this.start = { ...this.start, ...load, params };
    // A shared memory cannot outgrow the size that it named, so a run that nears it moves to a new one.
    const bytes = sharedBytesFor(load.capacity);
    if (bytes <= 2 * (space.heap.sharedBytes ?? Infinity)) return this.load(space.heap, space.kernels, pool);
    const [module, heap] = [await kernelModule(true), new Heap(bytes)];
    const kernels = await instantiate(module, heap.memory);
    if (!this.open) return;
    pool.stop();
    this.load(heap, kernels, new ThreadPool(kernels));
    // Workers join in when they are ready, and the next task tells if one has died.
    this.open.pool.start(this.threads - 1, module, heap.memory).catch(() => {});
  }

  configure(params: StepParameters): void {
    this.params = params;
    this.space.configure(params);
    this.law.configure?.(this.space, params);
  }

  protected override counted(name: SumName): bigint {
    return super.counted(name) + this.space.drainSums(this.summed, [name])[name];
  }

  protected takeChanges(): void {
    this.space.hasNeighborList = false;
    this.space.kernels.setCount(this.population.count);
  }

  private *step(space: Workspace): Work {
    const { params, law, hits } = this;
    const { seed } = this.start.setup;
    const now = tick(this.clock, params, seed);
    const movers = moversOf(params, this.clock);
    space.setTick(now);
    if (params.bodies.length > 0) space.setMovers(movers);
    const impulses = this.wallImpulses(params);
    yield 'drift';
    const hasContacts = yield* CPU_METHODS[this.start.method].search(space, this.tally);
    if (this.start.listing) {
      yield 'addForces';
      space.kernels.addRestForces();
    }
    if (this.start.bonds) {
      yield 'noteSlots';
      space.kernels.addBondForces();
    }
    if (hasContacts) yield* law.respond(space);

    if (exchangesDiscs(params)) {
      const offers = offersOf(params, this.clock, now, movers, seed);
      const blocked = space.setOffers(offers);
      yield law.settle;
      this.exchange(
        space.listed().map((slot) => space.records.stride * slot),
        offers,
        blocked(),
      );
    } else if (needsFinish(params)) yield law.settle;
    if (params.ranged || this.start.discs.claim) yield 'finishForces';
    if (impulses) this.pushPistons(params, now, impulses);
    if (hits) space.drainHits(hits);
  }

  private *slice(space: Workspace, step: number): Work {
    const pause = performance.now() + BUSY_MS;
    do yield* this.step(space);
    while (this.goesOnTo(step) && performance.now() < pause);
  }

  async runTo(step: number): Promise<void> {
    while (this.open && this.goesOnTo(step)) {
      await this.open.pool.perform(this.slice(this.space, step));
      if (this.clock.step < step && !this.isHeld) await yieldToEventLoop();
    }
  }

  async obstacleImpulses(): Promise<ObstacleImpulses> {
    return new Map(this.space.obstacleImpulses());
  }

  async bonds(): Promise<Int32Array | undefined> {
    return this.space.bonds();
  }

  async anchors(): Promise<Positions | undefined> {
    return this.space.hasNeighborList
      ? positionsByRank(this.space.array('anchors'), this.store.ranks())
      : undefined;
  }

  async totals(): Promise<{ run: Totals; state: Totals }> {
    const { space, pool } = this.open!;
    const run = addTotals(space.drainSums(this.summed), totalsOf(this.tally));
    await pool.perform(
      (function* (): Work {
        yield 'survey';
      })(),
    );
    return { run, state: space.drainSums() };
  }

  // In a run of its own, so that asking changes neither the slots nor the counters of this one.
  async pairs(): Promise<Float64Array> {
    const [method, discs] = [exactMethodFor(this.start.method), await this.read()];
    if (discs.count === 0) return new Float64Array(0);
    const load = {
      method,
      discs,
      setup: this.start.setup,
      census: this.start.census,
      capacity: discs.count,
      progress: undefined,
      springs: undefined,
      listing: undefined,
      bonds: undefined,
    };
    await this.pairSearch?.reload(load, this.start.params);
    this.pairSearch ??= await CpuEngine.open({ ...this.start, ...load, hitFilter: undefined }, 1);
    const { space, pool } = this.pairSearch.open!;
    await pool.perform(CPU_METHODS[method].search(space, this.pairSearch.tally));
    const { index } = space.records.slots();
    const lists = space.contacts.slots();
    const packed = new Float64Array(lists.reduce((sum, { length }) => sum + length / 2, 0));
    let count = 0;
    for (const slots of lists)
      for (let k = 0; k < slots.length; k += 2)
        packed[count++] = packPair(index[4 * slots[k]], index[4 * slots[k + 1]]);
    return packed;
  }

  destroy(): void {
    this.open?.pool.stop();
    this.open = this.pairSearch = undefined;
  }
}
