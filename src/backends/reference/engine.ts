import { place } from '../../core/box.js';
import { exactMethodFor } from '../../core/methods.js';
import { emptyTally, impulsesOf, totalsOf, type ObstacleImpulses, type Totals } from '../../core/tally.js';
import { tick } from '../../physics/clock.js';
import { drift } from '../../physics/drift.js';
import { addBondForces } from '../../physics/forces/bonds.js';
import { kickBy } from '../../physics/forces/kicks.js';
import { addPairForces } from '../../physics/forces/pairs.js';
import { react } from '../../physics/forces/reactions.js';
import { mostHitsInStep } from '../../physics/hits.js';
import { exchangesDiscs, notesStarts, type StepParameters } from '../../physics/parameters.js';
import { offersOf, type Offer } from '../../physics/sources/births.js';
import { findBlocked, hasLeft, type Blocked, type Population } from '../../physics/sources/exchange.js';
import { moversOf } from '../../physics/surfaces/bodies.js';
import type { World } from '../../physics/world.js';
import {
  packPair,
  positionsByRank,
  type Engine,
  type EngineStart,
  type Load,
  type Positions,
} from '../engine.js';
import { DiscStore } from '../host/disc-store.js';
import { BUSY_MS, yieldToEventLoop } from '../host/busy.js';
import { HostEngine } from '../host/engine.js';
import { survey } from '../host/reductions.js';
import { asSlots, carriedOf, slotsOf } from '../host/slots.js';
import { REFERENCE_LAWS } from './laws/index.js';
import { REFERENCE_METHODS } from './methods/index.js';
import type { ReferenceMethod } from './methods/method.js';

/** The reference: one thread of plain loops, which the other back ends are held against. */
export class ReferenceEngine extends HostEngine implements Engine {
  readonly backend = 'reference';
  readonly threads = 1;
  protected store!: DiscStore;
  private readonly law = REFERENCE_LAWS[this.start.setup.contact];
  private method!: ReferenceMethod;
  private world!: World;
  /** By index, x and y: where each disc began the step, so that none ends it across an obstacle. */
  private starts!: Int32Array;
  private bonded?: { words: Int32Array; slots: Int32Array };
  private isDestroyed = false;

  constructor(start: EngineStart) {
    super(start);
    this.load();
  }

  private step(): void {
    const { world, method, law, clock } = this;
    const { params } = world;
    const { seed } = this.start.setup;
    world.tick = tick(clock, params, seed);
    const movers = (world.movers = moversOf(params, clock));
    if (notesStarts(params)) this.noteStarts();
    const impulses = this.wallImpulses(params);

    drift(world);
    const contacts = method.search(world);
    if (this.start.listing) method.list!.forEach((i, j) => addPairForces(world, i, j));
    if (this.bonded) addBondForces(world, this.bonded.words, this.bonded.slots);
    world.tally.contacts.add(contacts.count);
    law.respond(world, contacts);

    for (let i = 0; i < world.discs.count; i++) law.settle(world, i, movers, this.starts);
    if (exchangesDiscs(params)) this.comeAndGo(offersOf(params, clock, world.tick, movers, seed));
    for (let i = 0; i < world.discs.count && params.ranged; i++) kickBy(world, i, params.ranged.late);
    for (let i = 0; i < world.discs.count && world.carried.claim; i++) react(world, i);
    if (impulses) this.pushPistons(params, world.tick, impulses);
    this.hits?.endStep(mostHitsInStep(this.start.capacity));
  }

  private comeAndGo(offers: Offer[]): void {
    const { world } = this;
    const [leavers, blocked]: [number[], Blocked] = [[], new Map()];
    for (let i = 0; i < world.discs.count; i++) {
      if (hasLeft(world, i, this.starts)) leavers.push(i);
      else findBlocked(world, i, offers, blocked);
    }
    this.exchange(leavers, offers, blocked);
  }

  private noteStarts(): void {
    const { discs, params, tick } = this.world;
    for (let i = 0; i < discs.count; i++) {
      // A moving wall may have swept over the place.
      this.starts[2 * discs.index[i]] = place(params.box.x, tick.x, discs.x[i]);
      this.starts[2 * discs.index[i] + 1] = place(params.box.y, tick.y, discs.y[i]);
    }
  }

  async runTo(step: number): Promise<void> {
    for (let pause = performance.now() + BUSY_MS; !this.isDestroyed && this.goesOnTo(step);) {
      this.step();
      if (performance.now() < pause) continue;
      await yieldToEventLoop();
      pause = performance.now() + BUSY_MS;
    }
  }

  private load(): void {
    const { start, tally, hits } = this;
    const { setup, params, capacity } = start;
    const [discs, carried] = [slotsOf(start.discs, capacity), carriedOf(start.discs, capacity)];
    const next = tick(structuredClone(this.clock), params, setup.seed);
    const world = { discs, carried, params, tick: next, tally, hits };
    this.world = { ...world, ...this.law.allocate?.(start, world) };
    const memory = {
      stride: 1,
      slots: () => discs,
      carried: () => carried,
      springs: () => this.world.springs,
    };
    this.store = new DiscStore(memory, start, setup.box);
    this.method = new REFERENCE_METHODS[start.method](start);
    this.starts = new Int32Array(2 * capacity);
    this.bonded = start.bonds && { words: start.bonds.slice(), slots: new Int32Array(capacity) };
  }

  async reload(load: Load, params: StepParameters): Promise<void> {
    this.start = { ...this.start, ...load, params };
    this.load();
  }

  configure(params: StepParameters): void {
    this.world.params = params;
    this.takeChanges();
  }

  protected takeChanges(): void {
    this.world.discs.count = this.population.count;
    this.method.anchors = undefined;
  }

  get population(): Population {
    return this.store.population;
  }

  async obstacleImpulses(): Promise<ObstacleImpulses> {
    return impulsesOf(this.tally);
  }

  async bonds(): Promise<Int32Array | undefined> {
    return this.bonded?.words;
  }

  async anchors(): Promise<Positions | undefined> {
    return this.method.anchors && positionsByRank(this.method.anchors, this.store.ranks());
  }

  async totals(): Promise<{ run: Totals; state: Totals }> {
    const { discs, springs } = this.world;
    let held = 0;
    for (let i = 0; springs && i < discs.count; i++) held += springs.table.pairsHeld(springs.placeOf(i));
    return { run: totalsOf(this.tally), state: { ...survey(this.store.read()), pairsHeld: BigInt(held) } };
  }

  // With a method and a tally of its own, so that asking changes no counter of the run.
  async pairs(): Promise<Float64Array> {
    const [method, discs] = [exactMethodFor(this.start.method), this.store.read()];
    if (discs.count === 0) return new Float64Array();
    const start = { ...this.start, method, discs, progress: undefined, listing: undefined };
    const world = { ...this.world, discs: asSlots(discs), tally: emptyTally() };
    const contacts = new REFERENCE_METHODS[method](start).search(world);
    const packed = new Float64Array(contacts.count);
    contacts.forEach((i, j, k) => (packed[k] = packPair(i, j)));
    return packed;
  }

  destroy(): void {
    this.isDestroyed = true;
  }
}
