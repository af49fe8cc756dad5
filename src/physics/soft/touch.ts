// A soft contact between two discs; shaders/contacts/soft/touch.wgsl and kernels/soft/touch.ts are the twins.
import { Direction, ONE, muldiv, scale } from '../../core/arithmetic.js';
import { nearest } from '../../core/box.js';
import type { Slots } from '../../core/discs.js';
import { countCollision, rebound, surfaceOfPair } from '../hard/response.js';
import type { World } from '../world.js';
import { Forces, shareDither, springDither, turnDither, type Meeting } from './contact.js';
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

/** Adds a fraction of a force and of a twist. A uniform disc's rim yields to a twist twice as much as its centre would. */
function kick({ kicks, tick }: World, i: number, x: number, y: number, twist: number, weight: number): void {
  const dither = shareDither(tick.stepNumber);
  kicks!.x[i] += scale(x, weight, dither);
  kicks!.y[i] += scale(y, weight, dither);
  kicks!.spin[i] -= 2 * scale(twist, weight, dither);
}

/** For two slots that overlap, in either order. */
export function touchPair(world: World, i: number, j: number): void {
  const { discs, params, tally, tick } = world;
  const { mass, pinned } = discs;
  const [soft, { table, placeOf }] = [params.soft!, world.springs!];
  const [a, b] = keepsSprings(discs, i, j) ? [i, j] : [j, i];
  const surface = surfaceOfPair(world, a, b);
  if (!surface) return;
  const { x: nx, y: ny, length, overlap, closing, lever, part } = meeting.of(discs, params, a, b);
  spring.ofPair(table, placeOf(a), discs.priority[b]);
  const { normal, tangential, brake } = forces.of(
    soft,
    surface,
    meeting,
    spring,
    springDither(tick.stepNumber),
  );
  spring.keep(table);

  const weight = pinned?.[a] ? 0 : pinned?.[b] ? soft.share : muldiv(soft.share, mass[b], mass[a] + mass[b]);
  const dither = turnDither(tick.stepNumber);
  const x = scale(normal, nx, dither) - scale(tangential, ny, dither);
  const y = scale(normal, ny, dither) + scale(tangential, nx, dither);
  const twist = scale(tangential, lever, dither);
  kick(world, a, 0 - x, 0 - y, twist + scale(brake, part, dither), weight);
  kick(world, b, x, y, twist - scale(brake, ONE - part, dither), soft.share - weight);

  const [free, its] = pinned?.[a] ? [b, soft.share] : [a, weight];
  const change = scale(normal, its, shareDither(tick.stepNumber));
  tally.virial.addProduct(mass[free] * Math.abs(change), Math.sign(change) * length);
  if (forces.isLoaded && overlap > (length + overlap) >> 4) tally.deepContacts.add(1);
  // A contact counts once, with the impulse that it would have on its own.
  if (spring.isNew) countCollision(world, a, b, rebound(surface, Math.max(0, closing)), nx, ny);
}
