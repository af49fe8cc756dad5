// What gravity and the forces do to a disc at one place; shaders/lib/pull.wgsl and kernels/pull.ts are the twins.
// Half of a step's change of velocity comes before the move and half after it (velocity Verlet), which keeps the energy.
import { Direction, ONE, limitSpeed, muldiv, scale } from '../core/arithmetic.js';
import { nearest } from '../core/box.js';
import type { Force } from './parameters.js';
import type { World } from './world.js';

const outward = new Direction();

/** One force's field at a place: the share of its full strength along each axis, in units of ONE. */
class Field {
  x = 0;
  y = 0;

  /** Whether the place is within its reach. */
  at({ params }: World, force: Force, x: number, y: number): boolean {
    const dx = nearest(params.box.x, x - force.x);
    const dy = nearest(params.box.y, y - force.y);
    if (Math.abs(dx) >= force.radius || Math.abs(dy) >= force.radius) return false;
    const { length } = outward.along(dx, dy);
    if (length === 0 || length >= force.radius) return false;
    const shift = Math.max(0, 8 - Math.clz32(force.radius)); // down to the 24 bits that muldiv takes
    const falloff = muldiv(ONE, (force.radius - length) >> shift, force.radius >> shift);
    this.x = scale(falloff, outward.x);
    this.y = scale(falloff, outward.y);
    return true;
  }
}

const field = new Field();

/** The change of velocity in a step, along an axis on which the force has this `part` of its strength. */
const changeBy = (force: Force, part: number, dither: number): number =>
  scale(force.strength, scale(force.share, part), dither);

/** The forces' part before the move. Soft contacts must see the velocity of the move, so there it is the whole. */
export function applyForces(world: World, i: number): void {
  const { discs, params, tick } = world;
  if (discs.pinned?.[i]) return;
  for (const force of params.forces) {
    if (!field.at(world, force, discs.x[i], discs.y[i])) continue;
    const changeX = changeBy(force, field.x, tick.dither);
    const changeY = changeBy(force, field.y, tick.dither);
    discs.vx[i] = limitSpeed(discs.vx[i] + changeX - (params.law.isInstant ? changeX >> 1 : 0));
    discs.vy[i] = limitSpeed(discs.vy[i] + changeY - (params.law.isInstant ? changeY >> 1 : 0));
  }
}

/** The change of velocity that gravity and all forces give a hard disc after its move. */
export class LatePull {
  x = 0;
  y = 0;

  at(world: World, x: number, y: number): this {
    const { params, tick } = world;
    this.x = tick.gravityX >> 1;
    this.y = tick.gravityY >> 1;
    for (const force of params.forces) {
      if (!field.at(world, force, x, y)) continue;
      this.x = limitSpeed(this.x + (changeBy(force, field.x, tick.dither) >> 1));
      this.y = limitSpeed(this.y + (changeBy(force, field.y, tick.dither) >> 1));
    }
    return this;
  }
}

/**
 * The speed that they add in a look-back against the normal (nx, ny), where slot i would lie `ahead` along that.
 * A bounce asks where the bodies touch: that is the middle of its push, so the work comes out right in any field.
 */
export function pullAgainst(world: World, i: number, ahead: number, nx: number, ny: number): number {
  const { discs, params } = world;
  let backX = params.gravityBack[0];
  let backY = params.gravityBack[1];
  for (const force of params.forces) {
    if (!field.at(world, force, discs.x[i] + scale(ahead, nx), discs.y[i] + scale(ahead, ny))) continue;
    backX = limitSpeed(backX + scale(force.strengthBack, field.x));
    backY = limitSpeed(backY + scale(force.strengthBack, field.y));
  }
  return 0 - scale(backX, nx) - scale(backY, ny);
}
