import { tick, type Clock } from '../model/clock.js';
import type { Discs } from '../model/discs.js';
import { drift } from '../model/drift.js';
import {
  exactMethodFor,
  type Bins,
  type Engine,
  type EngineStart,
  type FieldSums,
  type Positions,
} from '../model/engine.js';
import type { Law } from '../model/law.js';
import { emptyTally, totalsOf, type Totals } from '../model/tally.js';
import type { World } from '../model/world.js';
import { bodiesOf, byRank, copyBodies } from './bodies.js';
import { Contacts } from './contacts.js';
import { cpuMethod, type CpuMethod } from './methods.js';
import { countDistances, countSpeeds, sumFields, survey } from './reductions.js';
import { Starts } from './starts.js';

/** Milliseconds of stepping between turns of the event loop, so that signals and timers are served. */
const SLICE = 100;

/** The reference: one thread of plain loops. */
export class CpuEngine implements Engine {
  readonly clock: Clock;
  readonly deepestChain = 0;
  private readonly world: World;
  private readonly method: CpuMethod;
  private readonly contacts: Contacts;
  private starts?: Starts;
  private destroyed = false;

  constructor(private readonly start: EngineStart) {
    const { method, setup, discs, law, clock } = start;
    const bodies = bodiesOf(discs);
    this.clock = structuredClone(clock);
    this.world = {
      bodies,
      law,
      tick: tick(structuredClone(clock), law, setup.seed),
      tally: emptyTally(),
      lastHit: new Uint32Array(discs.count),
    };
    this.method = cpuMethod(method, setup, bodies);
    this.contacts = new Contacts(discs.count);
  }

  configure(law: Law): void {
    this.world.law = law;
    if (this.method.neighborList) this.method.neighborList.built = false;
  }

  private step(): void {
    const { world, contacts } = this;
    world.tick = tick(this.clock, world.law, this.start.setup.seed);
    const { obstacles } = world.law;
    if (obstacles) (this.starts ??= new Starts(world.bodies.count)).note(world);
    drift(world);
    world.tally.checks.add(this.method.search(world, contacts));
    contacts.resolve(world);
    if (obstacles) this.starts?.holdBack(world, obstacles);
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
    const { bodies } = this.world;
    const [x, y, vx, vy] = [bodies.x, bodies.y, bodies.vx, bodies.vy].map((column) => byRank(bodies, column));
    return { ...this.start.discs, x, y, vx, vy };
  }

  async lastHits(): Promise<Uint32Array> {
    return this.world.lastHit.slice();
  }

  async anchors(): Promise<Positions | undefined> {
    const list = this.method.neighborList;
    if (!list?.built) return undefined;
    return { x: byRank(this.world.bodies, list.anchors.x), y: byRank(this.world.bodies, list.anchors.y) };
  }

  async totals(): Promise<{ run: Totals; state: Totals }> {
    return { run: totalsOf(this.world.tally), state: survey(this.world.bodies, this.start.discs) };
  }

  // On a copy, so that asking changes neither the slots nor the counters of the run.
  async pairs(): Promise<Float64Array> {
    const { method, setup } = this.start;
    const world = { ...this.world, bodies: copyBodies(this.world.bodies), tally: emptyTally() };
    const contacts = new Contacts(world.bodies.count);
    cpuMethod(exactMethodFor(method), setup, world.bodies).search(world, contacts);
    return contacts.sorted(world.bodies.rank);
  }

  async countSpeeds(bins: Bins): Promise<number[]> {
    return countSpeeds(this.world.bodies, bins);
  }

  async countDistances(bins: Bins): Promise<number[]> {
    return countDistances(this.world.bodies, this.start.setup.box, bins);
  }

  async sumFields(x: Bins, y: Bins): Promise<FieldSums> {
    return sumFields(this.world.bodies, x, y);
  }

  destroy(): void {
    this.destroyed = true;
  }
}
