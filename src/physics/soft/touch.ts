// A soft contact between two discs; shaders/contacts/soft/touch.wgsl and kernels/soft/touch.ts are the twins.
import { Direction, ONE, muldiv, scale } from '../../core/arithmetic.js';
import { nearest } from '../../core/box.js';
import type { Slots } from '../../core/discs.js';
import { countCollision, rebound, surfaceOfPair } from '../hard/response.js';
import type { World } from '../world.js';
import { Forces, kick, type Meeting } from './contact.js';
import { Spring } from './springs.js';

/** How two discs meet. The normal points from a to b. */
export class PairMeeting extends Direction implements Meeting {
  overlap = 0;
  closing = 0;
  slip = 0;
  roll = 0;
  /** The arms of the tangential force over the radii. With the overlap taken off, angular momentum is kept. */
  lever = 0;
  /** The radius of b over the sum of both. */
  part = 0;

  of({ x, y, vx, vy, radius, spin }: Slots, { box }: World['params'], a: number, b: number): this {
    const [reach, ux, uy] = [radius[a] + radius[b], vx[a] - vx[b], vy[a] - vy[b]];
    this.along(nearest(box.x, x[b] - x[a]), nearest(box.y, y[b] - y[a]));
    this.overlap = reach - this.length;
    this.lever = muldiv(ONE, this.length, reach);
    this.part = muldiv(ONE, radius[b], reach);
    this.closing = scale(ux, this.x) + scale(uy, this.y);
    this.slip = scale(uy, this.x) - scale(ux, this.y) + scale(spin![a] + spin![b], this.lever);
    this.roll = scale(spin![a], this.part) - scale(spin![b], ONE - this.part);
    return this;
  }
}

/** Whether slot i, rather than j, keeps the springs between them. */
export const keepsSprings = ({ radius, priority }: Slots, i: number, j: number): boolean =>
  radius[i] < radius[j] || (radius[i] === radius[j] && priority[i] < priority[j]);

const meeting = new PairMeeting();
const spring = new Spring();
const forces = new Forces();

/** For two slots that overlap, in either order. */
export function touchPair(world: World, i: number, j: number): void {
  const { discs, params, tally, tick } = world;
  const { mass, pinned } = discs;
  const [soft, { table, placeOf }] = [params.soft!, world.springs!];
  const [a, b] = keepsSprings(discs, i, j) ? [i, j] : [j, i];
  const surface = surfaceOfPair(world, a, b);
  if (!surface) return;
  const { x: nx, y: ny, length, overlap, closing, lever, part } = meeting.of(discs, params, a, b);
  spring.recall(table, placeOf(a), discs.priority[b], false);
  const { normal, tangential, brake } = forces.of(soft, surface, meeting, spring, tick.dither);
  spring.keep(table);

  const weight = pinned?.[a] ? 0 : pinned?.[b] ? soft.share : muldiv(soft.share, mass[b], mass[a] + mass[b]);
  const x = scale(normal, nx) - scale(tangential, ny);
  const y = scale(normal, ny) + scale(tangential, nx);
  const twist = scale(tangential, lever);
  kick(world, a, 0 - x, 0 - y, twist + scale(brake, part), weight);
  kick(world, b, x, y, twist - scale(brake, ONE - part), soft.share - weight);

  const [free, its] = pinned?.[a] ? [b, soft.share] : [a, weight];
  tally.virial.addProduct(mass[free] * scale(normal, its), length);
  if (overlap > (length + overlap) >> 4) tally.deepContacts.add(1);
  // A contact counts once, with the impulse that it would have on its own.
  if (spring.isNew) countCollision(world, a, b, rebound(surface, Math.max(0, closing)), nx, ny);
}
