import { exactMethodFor } from '../../core/methods.js';
import { addTotals, emptyTally, totalsOf, type SumName, type Totals } from '../../core/tally.js';
import { tick, type Tick } from '../../physics/clock.js';
import { fly } from '../../physics/drift.js';
import { needsFinish, type StepParameters } from '../../physics/parameters.js';
import type { Population } from '../../physics/sources/exchange.js';
import type { World } from '../../physics/world.js';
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
import { Finish } from '../host/finish.js';
import { asSlots } from '../host/slots.js';
import { Heap, sharedBytesFor } from './heap.js';
import { CPU_LAWS } from './laws/index.js';
import { CPU_METHODS } from './methods/index.js';
import { instantiate, kernelModule, type Kernels, type Work } from './module.js';
import { ThreadPool, threadsFor } from './threads.js';
import { Workspace, type Zone } from './workspace.js';

/** Where a disc may meet a mover, leave, or block a new one. With soft contacts, a disc at any wall is listed anyway. */
function zonesOf(
  { movers, offers }: Finish,
  { box, walls, sinks, law }: StepParameters,
  { x, y }: Tick,
): Zone[] {
  const faces = [
    [x.low, y.low, x.low, y.high],
    [x.high, y.low, x.high, y.high],
    [x.low, y.low, x.high, y.low],
    [x.low, y.high, x.high, y.high],
  ];
  // A disc may have crossed a sink on the far side of a periodic edge.
  const matters = (side: number): boolean =>
    (side < 2 ? box.x : box.y).periodic ? sinks.length > 0 : walls[side].open && law.isInstant;
  return [
    // A ring's zone is wider than the ring by what it has moved.
    ...movers.map(({ zone, hollow, radius }) => ({
      zone,
      hole: hollow ? 5 * radius - (zone[2] - zone[0]) - (zone[3] - zone[1]) : 0,
    })),
    ...[...faces.filter((_, side) => matters(side)), ...sinks].map((zone) => ({ zone })),
    ...offers,
  ];
}

/** The fast path: kernels in WebAssembly on one thread or more, and src/physics for the few discs that meet a surface. */
export class CpuEngine extends HostEngine implements Engine {
  readonly backend = 'cpu';
  population!: Population;
  private params!: StepParameters;
  private readonly law = CPU_LAWS[this.start.setup.contact];
  /** What the kernels have summed so far. */
  private readonly summed = totalsOf(emptyTally());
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
    const space = new Workspace(heap, kernels, start, arrange?.(slots) ?? slots, plan, this.threads);
    const store = new DiscStore(space.records, start, setup.box);
    [this.open, this.population] = [{ space, store, pool }, store.population];
    this.configure(params);
  }

  async reload(load: Load, params: StepParameters): Promise<void> {
    const { space, pool } = this.open!;
    space.drainSums(this.summed);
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

  /** What the functions of src/physics work on. It is valid until the next sort, or until the memory grows. */
  private worldAt(tick: Tick): World {
    const { space, params, tally, hits } = this;
    const [discs, carried] = [space.records.slots(), space.records.carried()];
    return { discs, carried, params, tick, tally, hits, ...this.law.views?.(space) };
  }

  private *step(space: Workspace): Work {
    const { params, law, hits } = this;
    const { seed } = this.start.setup;
    const now = tick(this.clock, params, seed);
    const finish = needsFinish(params) ? new Finish(law.settle, params, this.clock, now, seed) : undefined;
    space.setTick(now);
    if (finish && this.start.method === 'stochastic') space.setMovers(finish.movers);
    const impulses = this.wallImpulses(params);
    yield 'drift';
    let world: World | undefined;
    space.forListed((slot) => fly((world ??= this.worldAt(now)), 4 * slot, 4 * slot + 1));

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

    if (finish) {
      space.setZones(zonesOf(finish, params, now));
      yield law.lastTask;
      const [after, origins] = [this.worldAt(now), space.array('origins')];
      space.forListed((slot) => finish.visit(after, 4 * slot, origins));
      if (finish.exchange(after, this.store)) this.takeChanges();
    }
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
