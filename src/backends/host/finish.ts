// What follows the contacts of a step, disc by disc, on both CPU back ends: surfaces, leaving and births.
import type { Clock, Tick } from '../../physics/clock.js';
import { exchangesDiscs, type StepParameters } from '../../physics/parameters.js';
import { settle } from '../../physics/soft/contact.js';
import { touchSurfaces } from '../../physics/soft/surfaces.js';
import { offersOf, type Candidate, type Offer } from '../../physics/sources/births.js';
import { admit, findBlocked, hasLeft } from '../../physics/sources/exchange.js';
import { moversOf, type Mover } from '../../physics/surfaces/bodies.js';
import { meetMovers } from '../../physics/surfaces/movers.js';
import { holdBack } from '../../physics/surfaces/obstacles.js';
import type { World } from '../../physics/world.js';
import type { Roster } from './disc-store.js';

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
