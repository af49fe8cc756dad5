import { place } from '../../core/box.js';
import type { Discs } from '../../core/discs.js';
import { exactMethodFor } from '../../core/methods.js';
import { emptyTally, impulsesOf, totalsOf, type ObstacleImpulses, type Totals } from '../../core/tally.js';
import type { Bins, FieldSums, SpeedBins } from '../../measure/bins.js';
import { tick, type Clock } from '../../physics/clock.js';
import { drift } from '../../physics/drift.js';
import { HitLog, mostHitsInStep, type HitRecords } from '../../physics/hits.js';
import { needsFinish, notesStarts, type StepParameters } from '../../physics/parameters.js';
import { springTable } from '../../physics/soft/springs.js';
import type { Population } from '../../physics/sources/exchange.js';
import type { World } from '../../physics/world.js';
import {
  SLICE,
  packPair,
  type Edit,
  type Engine,
  type EngineStart,
  type Load,
  type Positions,
} from '../engine.js';
import { DiscStore } from '../host/disc-store.js';
import { Finish } from '../host/finish.js';
import { countDistances, countSpeeds, ofType, sumFields, survey } from '../host/reductions.js';
import { asSlots, copySlots, carriedOf, slotsOf } from '../host/slots.js';
import { Contacts } from './contacts.js';
import { REFERENCE_METHODS, type ReferenceMethod } from './methods/index.js';

/** The reference: one thread of plain loops. */
export class ReferenceEngine implements Engine {
  readonly backend = 'reference';
  readonly threads = 1;
  readonly clock: Clock;
  readonly mostWaves = 0;
  private world!: World;
  private store!: DiscStore;
  private method!: ReferenceMethod;
  private readonly contacts = new Contacts();
  private readonly tally = emptyTally();
  private readonly hits?: HitLog;
  /** By index, x and y: where each disc began the step, so that none ends it across an obstacle. */
  private starts = new Int32Array(0);
  private destroyed = false;

  constructor(private start: EngineStart) {
    this.clock = structuredClone(start.clock);
    this.hits = start.hitFilter && new HitLog(start.hitFilter);
    this.load();
  }

  get population(): Population {
    return this.store.population;
  }

  private load(): void {
    const { start, tally, hits } = this;
    const { method, setup, params, capacity } = start;
    const discs = copySlots(asSlots(start.discs), capacity);
    const [carried, next] = [
      carriedOf(start.discs, capacity),
      tick(structuredClone(this.clock), params, setup.seed),
    ];
    const zeros = (): Int32Array => new Int32Array(capacity);
    const springs = start.springs && {
      table: springTable(start.springs, start.discs.id, capacity)!,
      placeOf: (slot: number) => this.world.discs.index[slot],
    };
    const kicks = springs && { x: zeros(), y: zeros(), spin: zeros() };
    this.world = { discs, carried, params, tick: next, tally, hits, springs, kicks };
    const memory = {
      stride: 1,
      slots: () => this.world.discs,
      carried: () => carried,
      springs: () => springs,
    };
    this.store = new DiscStore(memory, start, setup.box);
    this.method = REFERENCE_METHODS[method](start, discs);
  }

  async reload(load: Load, params: StepParameters): Promise<void> {
    this.start = { ...this.start, ...load, params };
    this.load();
  }

  configure(params: StepParameters): void {
    this.world.params = params;
    this.takeChanges();
  }

  private takeChanges(): void {
    this.world.discs.count = this.population.count;
    if (this.method.neighborList) this.method.neighborList.built = false;
  }

  private step(): void {
    const { world, contacts } = this;
    const { params } = world;
    world.tick = tick(this.clock, params, this.start.setup.seed);
    if (notesStarts(params)) this.noteStarts();
    drift(world);
    world.tally.checks.add(this.method.search(world, contacts));
    contacts.resolve(world);
    if (needsFinish(params)) {
      const finish = new Finish(params, this.clock, world.tick, this.start.setup.seed);
      for (let i = 0; i < world.discs.count; i++) finish.visit(world, i, this.starts);
      if (finish.exchange(world, this.store)) this.takeChanges();
    }
    this.hits?.endStep(mostHitsInStep(this.start.capacity));
  }

  private noteStarts(): void {
    const { discs, params, tick } = this.world;
    if (this.starts.length !== 2 * this.start.capacity) this.starts = new Int32Array(2 * this.start.capacity);
    for (let i = 0; i < discs.count; i++) {
      // A moving wall may have swept over the place.
      this.starts[2 * discs.index[i]] = place(params.box.x, tick.x, discs.x[i]);
      this.starts[2 * discs.index[i] + 1] = place(params.box.y, tick.y, discs.y[i]);
    }
  }

  async runTo(step: number): Promise<void> {
    for (let pause = performance.now() + SLICE; this.clock.step < step && !this.destroyed;) {
      this.step();
      if (performance.now() < pause) continue;
      await new Promise((resume) => setTimeout(resume));
      pause = performance.now() + SLICE;
    }
  }

  async read(): Promise<Discs> {
    return this.store.read();
  }

  async springs(): Promise<Int32Array | undefined> {
    return this.store.springs();
  }

  async pick(ids: Uint32Array): Promise<Discs> {
    return this.store.pick(ids);
  }

  async edit(edit: Edit): Promise<void> {
    this.store.edit(edit);
    this.takeChanges();
  }

  async takeHits(): Promise<HitRecords> {
    return this.hits!.take();
  }

  async obstacleImpulses(): Promise<ObstacleImpulses> {
    return impulsesOf(this.tally);
  }

  async anchors(): Promise<Positions | undefined> {
    const list = this.method.neighborList;
    if (!list?.built) return undefined;
    const ranks = this.store.ranks();
    const [x, y] = [new Int32Array(ranks.length), new Int32Array(ranks.length)];
    ranks.forEach((rank, slot) => ([x[rank], y[rank]] = [list.anchors.x[slot], list.anchors.y[slot]]));
    return { x, y };
  }

  async totals(): Promise<{ run: Totals; state: Totals }> {
    const { discs, springs } = this.world;
    let held = 0;
    for (let i = 0; springs && i < discs.count; i++) held += springs.table.pairsHeld(discs.index[i]);
    return { run: totalsOf(this.tally), state: { ...survey(this.store.read()), pairsHeld: BigInt(held) } };
  }

  // On a copy, so that asking changes neither the slots nor the counters of the run.
  async pairs(): Promise<Float64Array> {
    const method = exactMethodFor(this.start.method);
    const discs = this.store.read();
    const world = { ...this.world, discs: slotsOf(discs), tally: emptyTally() };
    const contacts = new Contacts();
    const start = { ...this.start, method, discs, capacity: discs.count, progress: undefined };
    if (discs.count > 0) REFERENCE_METHODS[method](start, world.discs).search(world, contacts);
    const { index } = world.discs;
    return Float64Array.from({ length: contacts.count }, (_, k) =>
      packPair(index[contacts.slots[2 * k]], index[contacts.slots[2 * k + 1]]),
    );
  }

  async countSpeeds(bins: SpeedBins, type?: number): Promise<number[]> {
    return countSpeeds(ofType(this.world.discs, this.world.carried, type), bins);
  }

  async countDistances(bins: Bins, type?: number): Promise<number[]> {
    return countDistances(ofType(this.world.discs, this.world.carried, type), this.start.setup.box, bins);
  }

  async sumFields(x: Bins, y: Bins, type?: number): Promise<FieldSums> {
    return sumFields(ofType(this.world.discs, this.world.carried, type), x, y);
  }

  destroy(): void {
    this.destroyed = true;
  }
}
