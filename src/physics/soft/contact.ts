// Soft, rough contacts, after Cundall and Strack; shaders/contacts/soft/contact.wgsl and kernels/soft/contact.ts are the twins.
// A contact reads the discs as they were before any contact, and only adds to their kicks. So no order matters.
import { Direction, ONE, clamp, limitSpeed, muldiv, scale } from '../../core/arithmetic.js';
import { nearest } from '../../core/box.js';
import type { Slots } from '../../core/discs.js';
import { countCollision, rebound, surfaceOfPair } from '../hard/response.js';
import type { Softness, Surface } from '../parameters.js';
import type { World } from '../world.js';
import { Spring } from './springs.js';

/** No normal force is greater, so that friction fits 32 bits too. */
export const HARDEST = 2 ** 26;
/** Coefficients of friction are kept as fractions of this. */
export const ROUGHEST = 4;

/** How two bodies meet. Speeds are of the first one's surface against the second's. */
export interface Meeting {
  overlap: number;
  closing: number;
  /** Along the normal turned anticlockwise. */
  slip: number;
  roll: number;
}

/** The forces of one contact, each as the relative speed that it would give in the longest step. */
export class Forces {
  normal = 0;
  tangential = 0;
  /** Against rolling. */
  brake = 0;

  /** Stretches the springs by one step. `dither` lets the slowest slip do so too. */
  of(
    soft: Softness,
    surface: Surface,
    meeting: Meeting,
    spring: Pick<Spring, 'shear' | 'roll'>,
    dither: number,
  ): this {
    const { overlap, closing, slip, roll } = meeting;
    const elastic = scale(Math.min(overlap, soft.deepest) * soft.gain, soft.stiffness);
    // A contact that began within the step is damped for that part of it.
    const damped = Math.min(closing, Math.min(overlap, soft.shallow) * soft.perStep);
    this.normal = clamp(elastic + scale(damped, surface.damping), 0, HARDEST);

    // Friction limits a spring and its damping together, and the spring gives way to make that so.
    const [grip, drag] = [scale(ROUGHEST * this.normal, surface.friction), scale(slip, surface.slipDamping)];
    this.tangential = clamp(spring.shear + scale(slip, soft.shearRate, dither) + drag, -grip, grip);
    spring.shear = this.tangential - drag;

    const hold = scale(ROUGHEST * this.normal, surface.rollingFriction);
    const rollingDrag = surface.rollingFriction && scale(roll, surface.slipDamping);
    this.brake = clamp(spring.roll + scale(roll, soft.shearRate, dither) + rollingDrag, -hold, hold);
    spring.roll = this.brake - rollingDrag;
    return this;
  }
}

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
export function kick(
  { grains }: World,
  i: number,
  x: number,
  y: number,
  twist: number,
  weight: number,
): void {
  grains!.kickX[i] += scale(x, weight);
  grains!.kickY[i] += scale(y, weight);
  grains!.kickSpin[i] -= 2 * scale(twist, weight);
}

/** For two slots that overlap, in either order. */
export function touchPair(world: World, i: number, j: number): void {
  const { discs, params, tally, tick } = world;
  const { mass, pinned } = discs;
  const [soft, { springs, placeOf }] = [params.soft!, world.grains!];
  const [a, b] = keepsSprings(discs, i, j) ? [i, j] : [j, i];
  const surface = surfaceOfPair(world, a, b);
  if (!surface) return;
  const { x: nx, y: ny, length, overlap, closing, lever, part } = meeting.of(discs, params, a, b);
  spring.recall(springs, placeOf(a), discs.priority[b], false);
  const { normal, tangential, brake } = forces.of(soft, surface, meeting, spring, tick.dither);
  spring.keep(springs);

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

/** Ends the step of slot i, once all its contacts have added to its kicks. Gravity acts with them. */
export function settle({ discs, tick, tally, grains }: World, i: number): void {
  const { springs, placeOf, kickX, kickY, kickSpin } = grains!;
  if (!discs.pinned?.[i]) {
    discs.vx[i] = limitSpeed(discs.vx[i] + limitSpeed(kickX[i]) + tick.gravityX);
    discs.vy[i] = limitSpeed(discs.vy[i] + limitSpeed(kickY[i]) + tick.gravityY);
    discs.spin![i] = limitSpeed(discs.spin![i] + limitSpeed(kickSpin[i]));
  }
  kickX[i] = kickY[i] = kickSpin[i] = 0;
  if (springs.renew(placeOf(i))) tally.forgotten.add(1);
}
