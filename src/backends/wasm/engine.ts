import type { Discs, Slots } from '../../core/discs.js';
import { exactMethodFor } from '../../core/methods.js';
import {
  addTotals,
  emptyTally,
  impulsesOf,
  totalsOf,
  type ObstacleImpulses,
  type Totals,
} from '../../core/tally.js';
import type { Bins, FieldSums, SpeedBins } from '../../measure/bins.js';
import { tick, type Clock, type Tick } from '../../physics/clock.js';
import { fly } from '../../physics/drift.js';
import { HitLog, type HitRecords } from '../../physics/hits.js';
import { needsFinish, type StepParameters } from '../../physics/parameters.js';
import type { Population } from '../../physics/sources/exchange.js';
import type { World } from '../../physics/world.js';
import {
  SLICE,
  packPair,
  planForStart,
  type Edit,
  type Engine,
  type EngineStart,
  type Load,
  type Positions,
} from '../engine.js';
import { DiscStore } from '../host/disc-store.js';
import { Finish } from '../host/finish.js';
import { countDistances, countSpeeds, ofType, sumFields } from '../host/reductions.js';
import { asSlots } from '../host/slots.js';
import { Heap } from './heap.js';
import { CPU_METHODS, type Notes } from './methods/index.js';
import { instantiate, kernelModule, type Kernels, type Work } from './module.js';
import { ThreadPool, threadsFor } from './threads.js';
import { Workspace, type Zone } from './workspace.js';

/** Where a disc may meet a mover, leave, or block a new one. A soft disc at any wall is listed anyway. */
function zonesOf(
  { movers, offers }: Finish,
  { walls, sinks, soft }: StepParameters,
  { x, y, removes }: Tick,
): Zone[] {
  const faces = [
    [x.low, y.low, x.low, y.high],
    [x.high, y.low, x.high, y.high],
    [x.low, y.low, x.high, y.low],
    [x.low, y.high, x.high, y.high],
  ];
  return [
    // A ring's zone is wider than the ring by what it has moved.
    ...movers.map(({ zone, hollow, radius }) => ({
      zone,
      hole: hollow ? 5 * radius - (zone[2] - zone[0]) - (zone[3] - zone[1]) : 0,
    })),
    ...[...faces.filter((_, side) => walls[side].open && !soft), ...(removes ? sinks : [])].map((zone) => ({
      zone,
    })),
    ...offers,
  ];
}

/** The fast path: kernels in WebAssembly on one thread or more, and src/physics for the few discs that meet a surface. */
export class CpuEngine implements Engine {
  readonly backend = 'cpu';
  readonly clock: Clock;
  readonly mostWaves = 0;
  population!: Population;
  private params!: StepParameters;
  private readonly notes: Notes = { hasList: false, tally: emptyTally() };
  /** What the kernels have summed so far. */
  private readonly summed = totalsOf(emptyTally());
  private readonly hits?: HitLog;
  /** All are dropped on `destroy`, as a browser has addresses for only some hundred memories. */
  private open?: { space: Workspace; store: DiscStore; pool: ThreadPool };
  /** Searches a copy of the discs for `pairs`. */
  private twin?: CpuEngine;

  static async open(start: EngineStart, asked?: number): Promise<CpuEngine> {
    const threads = threadsFor(start.census.count, asked);
    const module = await kernelModule(threads > 1);
    const heap = new Heap(threads > 1);
    const kernels = await instantiate(module, heap.memory);
    const engine = new CpuEngine(start, threads, heap, kernels);
    await engine.open!.pool.start(threads - 1, module, heap.memory).catch((error: unknown) => {
      engine.destroy();
      throw error;
    });
    return engine;
  }

  private constructor(
    private start: EngineStart,
    readonly threads: number,
    heap: Heap,
    kernels: Kernels,
  ) {
    this.clock = structuredClone(start.clock);
    this.hits = start.hitFilter && new HitLog(start.hitFilter);
    this.load(heap, kernels, new ThreadPool(kernels));
  }

  private get space(): Workspace {
    return this.open!.space;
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
    this.load(space.heap, space.kernels, pool);
  }

  configure(params: StepParameters): void {
    this.params = params;
    this.notes.hasList = false;
    this.space.configure(params);
  }

  private takeChanges(): void {
    this.notes.hasList = false;
    this.space.kernels.setCount(this.population.count);
  }

  private *step(space: Workspace): Work {
    const { params, notes, hits } = this;
    const { seed } = this.start.setup;
    const now = tick(this.clock, params, seed);
    const worldNow = (): World => {
      const { records } = space;
      return {
        discs: records.slots(),
        carried: records.carried(),
        params,
        tick: now,
        tally: notes.tally,
        hits,
        ...(params.soft && { springs: records.springs(), kicks: records.kicks() }),
      };
    };
    space.setTick(now);
    yield 'drift';
    let world: World | undefined;
    space.forListed((slot) => fly((world ??= worldNow()), 4 * slot, 4 * slot + 1));

    if (yield* CPU_METHODS[this.start.method].search(space, notes)) {
      yield params.soft ? 'touch' : 'resolve';
      space.kernels[params.soft ? 'touchRest' : 'resolveRest']();
    }

    if (needsFinish(params)) {
      const finish = new Finish(params, this.clock, now, seed);
      space.setZones(zonesOf(finish, params, now));
      yield params.soft ? 'settle' : 'findNotable';
      const [after, origins] = [worldNow(), space.array('origins')];
      space.forListed((slot) => finish.visit(after, 4 * slot, origins));
      if (finish.exchange(after, this.open!.store)) this.takeChanges();
    }
    if (hits) space.drainHits(hits);
  }

  private *slice(space: Workspace, step: number): Work {
    const pause = performance.now() + SLICE;
    do yield* this.step(space);
    while (this.clock.step < step && performance.now() < pause);
  }

  async runTo(step: number): Promise<void> {
    while (this.clock.step < step && this.open) {
      await this.open.pool.perform(this.slice(this.space, step));
      if (this.clock.step < step) await new Promise((resume) => setTimeout(resume));
    }
  }

  async read(): Promise<Discs> {
    return this.open!.store.read();
  }

  async springs(): Promise<Int32Array | undefined> {
    return this.open!.store.springs();
  }

  async pick(ids: Uint32Array): Promise<Discs> {
    return this.open!.store.pick(ids);
  }

  async edit(edit: Edit): Promise<void> {
    this.open!.store.edit(edit);
    this.takeChanges();
  }

  async takeHits(): Promise<HitRecords> {
    return this.hits!.take();
  }

  async obstacleImpulses(): Promise<ObstacleImpulses> {
    return impulsesOf(this.notes.tally);
  }

  async anchors(): Promise<Positions | undefined> {
    if (!this.notes.hasList) return undefined;
    const [ranks, anchors] = [this.open!.store.ranks(), this.space.array('anchors')];
    const [x, y] = [new Int32Array(ranks.length), new Int32Array(ranks.length)];
    ranks.forEach((rank, slot) => ([x[rank], y[rank]] = [anchors[2 * slot], anchors[2 * slot + 1]]));
    return { x, y };
  }

  async totals(): Promise<{ run: Totals; state: Totals }> {
    const { space, pool } = this.open!;
    const run = addTotals(space.drainSums(this.summed), totalsOf(this.notes.tally));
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
      discs,
      census: this.start.census,
      capacity: discs.count,
      progress: undefined,
      springs: undefined,
    };
    await this.twin?.reload(load, this.start.params);
    this.twin ??= await CpuEngine.open({ ...this.start, ...load, method, hitFilter: undefined }, 1);
    const { space, pool } = this.twin.open!;
    await pool.perform(CPU_METHODS[method].search(space, this.twin.notes));
    const { index } = space.records.slots();
    const lists = space.contacts.slots();
    const packed = new Float64Array(lists.reduce((sum, { length }) => sum + length / 2, 0));
    let count = 0;
    for (const slots of lists)
      for (let k = 0; k < slots.length; k += 2)
        packed[count++] = packPair(index[4 * slots[k]], index[4 * slots[k + 1]]);
    return packed;
  }

  private slots(type?: number): Slots {
    const { records } = this.space;
    return ofType(records.copy(this.population.count), records.carried(), type);
  }

  async countSpeeds(bins: SpeedBins, type?: number): Promise<number[]> {
    return countSpeeds(this.slots(type), bins);
  }

  async countDistances(bins: Bins, type?: number): Promise<number[]> {
    return countDistances(this.slots(type), this.start.setup.box, bins);
  }

  async sumFields(x: Bins, y: Bins, type?: number): Promise<FieldSums> {
    return sumFields(this.slots(type), x, y);
  }

  destroy(): void {
    this.open?.pool.stop();
    this.open = this.twin = undefined;
  }
}
