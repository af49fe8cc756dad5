// What follows the contacts of a step, disc by disc, on both CPU back ends: surfaces, leaving and births.
import { offersOf, type Candidate, type Offer } from '../model/births.js';
import { moversOf, type Mover } from '../model/bodies.js';
import type { Clock, Tick } from '../model/clock.js';
import { admit, findBlocked, hasLeft } from '../model/exchange.js';
import { meetMovers } from '../model/movers.js';
import { holdBack } from '../model/obstacles.js';
import { exchangesDiscs, type StepParameters } from '../model/parameters.js';
import { touchSurfaces } from '../model/soft-surfaces.js';
import { settle } from '../model/soft.js';
import type { World } from '../model/world.js';
import type { Roster } from './roster.js';

export class Finish {
  readonly movers: Mover[];
  readonly offers: Offer[];
  private readonly exchanges: boolean;
  private readonly leavers: number[] = [];
  private readonly blocked = new Set<Candidate>();

  /** For the step that the clock has just taken. */
  constructor(params: StepParameters, clock: Clock, tick: Tick, seed: number) {
    this.movers = moversOf(params, clock);
    this.offers = offersOf(params, clock, tick, this.movers, seed);
    this.exchanges = exchangesDiscs(params);
  }

  /** `starts` has x and y for each index: where the disc began the step. Only hard obstacles need them. */
  visit(world: World, i: number, starts: Int32Array): void {
    const { obstacles, soft } = world.params;
    const at = 2 * world.discs.index[i];
    if (soft) {
      touchSurfaces(world, i, this.movers);
      settle(world, i);
    } else {
      if (this.movers.length > 0) meetMovers(world, i, this.movers, starts[at], starts[at + 1]);
      if (obstacles) holdBack(world, i, obstacles, starts[at], starts[at + 1]);
    }
    if (!this.exchanges) return;
    if (hasLeft(world, i)) this.leavers.push(i);
    else findBlocked(world, i, this.offers, this.blocked);
  }

  /** Once every disc that may matter has had its visit. Tells whether any came or went. */
  exchange({ tally }: World, roster: Roster): boolean {
    if (!this.exchanges) return false;
    const born = admit(roster.population, this.offers, this.blocked);
    roster.remove(this.leavers);
    tally.removed.add(this.leavers.length);
    for (const candidate of born) roster.admit(candidate);
    return this.leavers.length + born.length > 0;
  }
}
