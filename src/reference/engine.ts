import { tick, type Clock } from '../model/clock.js';
import type { Discs } from '../model/discs.js';
import { drift } from '../model/drift.js';
import {
  exactMethodFor,
  packPair,
  type Bins,
  type Engine,
  type EngineStart,
  type FieldSums,
  type Positions,
} from '../model/engine.js';
import type { StepParameters } from '../model/parameters.js';
import { emptyTally, totalsOf, type Totals } from '../model/tally.js';
import type { World } from '../model/world.js';
import { byIndex, copySlots, discsOf, slotsOf } from './slots.js';
import { Contacts } from './contacts.js';
import { REFERENCE_METHODS, type ReferenceMethod } from './methods.js';
import { countDistances, countSpeeds, sumFields, survey } from './reductions.js';
import { Starts } from './starts.js';

/** Milliseconds of stepping between turns of the event loop, so that signals and timers are served. */
const SLICE = 100;

/** The reference: one thread of plain loops. */
export class ReferenceEngine implements Engine {
  readonly backend = 'reference';
  readonly threads = 1;
  readonly clock: Clock;
  readonly mostWaves = 0;
  private readonly world: World;
  private readonly method: ReferenceMethod;
  private readonly contacts: Contacts;
  private starts?: Starts;
  private destroyed = false;

  constructor(private readonly start: EngineStart) {
    const { method, setup, params, clock } = start;
    const discs = slotsOf(start.discs, params.rules);
    this.clock = structuredClone(clock);
    this.world = {
      discs,
      params,
      tick: tick(structuredClone(clock), params, setup.seed),
      tally: emptyTally(),
      lastHit: new Uint32Array(discs.count),
    };
    this.method = REFERENCE_METHODS[method](setup, discs);
    this.contacts = new Contacts();
  }

  configure(params: StepParameters): void {
    this.world.params = params;
    if (this.method.neighborList) this.method.neighborList.built = false;
  }

  private step(): void {
    const { world, contacts } = this;
    world.tick = tick(this.clock, world.params, this.start.setup.seed);
    const { obstacles } = world.params;
    if (obstacles) (this.starts ??= new Starts(world.discs.count)).note(world);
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
    return discsOf(this.world.discs, this.start.discs);
  }

  async lastHits(): Promise<Uint32Array> {
    return this.world.lastHit.slice();
  }

  async anchors(): Promise<Positions | undefined> {
    const list = this.method.neighborList;
    if (!list?.built) return undefined;
    return { x: byIndex(this.world.discs, list.anchors.x), y: byIndex(this.world.discs, list.anchors.y) };
  }

  async totals(): Promise<{ run: Totals; state: Totals }> {
    return { run: totalsOf(this.world.tally), state: survey(await this.read()) };
  }

  // On a copy, so that asking changes neither the slots nor the counters of the run.
  async pairs(): Promise<Float64Array> {
    const { method, setup } = this.start;
    const world = { ...this.world, discs: copySlots(this.world.discs), tally: emptyTally() };
    const contacts = new Contacts();
    REFERENCE_METHODS[exactMethodFor(method)](setup, world.discs).search(world, contacts);
    const { index } = world.discs;
    return Float64Array.from({ length: contacts.count }, (_, k) =>
      packPair(index[contacts.slots[2 * k]], index[contacts.slots[2 * k + 1]]),
    );
  }

  async countSpeeds(bins: Bins): Promise<number[]> {
    return countSpeeds(this.world.discs, bins);
  }

  async countDistances(bins: Bins): Promise<number[]> {
    return countDistances(this.world.discs, this.start.setup.box, bins);
  }

  async sumFields(x: Bins, y: Bins): Promise<FieldSums> {
    return sumFields(this.world.discs, x, y);
  }

  destroy(): void {
    this.destroyed = true;
  }
}
