// What follows the contacts of a step, disc by disc, on both CPU back ends: surfaces, leaving and births.
import type { Clock, Tick } from '../../physics/clock.js';
import { exchangesDiscs, type StepParameters } from '../../physics/parameters.js';
import { offersOf, type Offer } from '../../physics/sources/births.js';
import { admit, findBlocked, hasLeft, type Blocked } from '../../physics/sources/exchange.js';
import { moversOf, type Mover } from '../../physics/surfaces/bodies.js';
import type { World } from '../../physics/world.js';
import type { DiscStore } from './disc-store.js';

/** What a contact law does to each disc once the pairs are done: see `settle` in physics/hard/ and physics/soft/. */
export type Settle = (world: World, i: number, movers: Mover[], starts: Int32Array) => void;

export class Finish {
  readonly movers: Mover[];
  readonly offers: Offer[];
  private readonly exchanges: boolean;
  private readonly leavers: number[] = [];
  private readonly blocked: Blocked = new Map();

  /** For the step that the clock has just taken. */
  constructor(
    private readonly settle: Settle,
    params: StepParameters,
    clock: Clock,
    tick: Tick,
    seed: number,
  ) {
    this.movers = moversOf(params, clock);
    this.offers = offersOf(params, clock, tick, this.movers, seed);
    this.exchanges = exchangesDiscs(params);
  }

  /** `starts` has x and y for each index: where the disc began the step. Only hard obstacles and sinks need them. */
  visit(world: World, i: number, starts: Int32Array): void {
    this.settle(world, i, this.movers, starts);
    if (!this.exchanges) return;
    if (hasLeft(world, i, starts)) this.leavers.push(i);
    else findBlocked(world, i, this.offers, this.blocked);
  }

  /** Once every disc that may matter has had its visit. Tells whether any came or went. */
  exchange({ tally }: World, store: DiscStore): boolean {
    if (!this.exchanges) return false;
    const born = admit(store.population, this.offers, this.blocked);
    store.remove(this.leavers);
    tally.removed.add(this.leavers.length);
    for (const disc of born) store.admit(disc);
    return this.leavers.length + born.length > 0;
  }
}
