// The contact rule; shaders/lib/response.wgsl and collide.wgsl are its twins.
import { Direction, clamp, limitSpeed, muldiv, scale } from './arithmetic.js';
import { nearest, place } from './box.js';
import type { Bodies } from './discs.js';
import type { Law, Surface } from './law.js';
import { GOLDEN } from './random.js';
import type { World } from './world.js';

/** The same for pairs, walls and obstacles. */
export class Response {
  /** How far to part. */
  push = 0;
  /** How much parting speed to add. */
  kick = 0;
  resting = false;
  /** The overlap that this step's approach does not explain. */
  old = 0;

  to(law: Law, surface: Surface, overlap: number, closing: number): this {
    const approach = Math.max(0, closing);
    const fresh = Math.min(overlap, scale(approach, law.dt));
    this.old = overlap - fresh;
    this.resting = Math.abs(closing) < surface.restingSpeed;
    if (this.resting) {
      // A damped spring, whose force fades to nothing as the contact opens.
      const held = Math.min(overlap, law.slop);
      const spring = held * law.perStep;
      this.push = overlap - held;
      this.kick = clamp(closing + (spring >> 2), 0, spring);
    } else {
      // The step found the contact late, so the fresh overlap is reflected as the motion would have been.
      this.push = overlap + scale(fresh, surface.restitution);
      this.kick = approach + scale(approach, surface.restitution);
    }
    return this;
  }
}

const normal = new Direction();
const response = new Response();

/** Moves slot i along a unit vector. */
export function pushAlong(
  { bodies, law, tick }: World,
  i: number,
  push: number,
  nx: number,
  ny: number,
): void {
  bodies.x[i] = place(law.box.x, tick.x, bodies.x[i] + scale(push, nx));
  bodies.y[i] = place(law.box.y, tick.y, bodies.y[i] + scale(push, ny));
}

/** Changes the velocity of slot i along a unit vector. */
export function kickAlong({ vx, vy }: Bodies, i: number, kick: number, nx: number, ny: number): void {
  vx[i] = limitSpeed(vx[i] + scale(kick, nx));
  vy[i] = limitSpeed(vy[i] + scale(kick, ny));
}

/** Shares a parting speed between two slots so that momentum is kept. Returns the first one's share. */
export function kickApart(world: World, i: number, j: number, kick: number, nx: number, ny: number): number {
  const { bodies, tally, tick, lastHit } = world;
  const { mass, rank } = bodies;
  const kickOfI = muldiv(kick, mass[j], mass[i] + mass[j]);
  const kickOfJ = mass[i] === mass[j] ? kickOfI : muldiv(kick, mass[i], mass[i] + mass[j]);
  kickAlong(bodies, i, 0 - kickOfI, nx, ny);
  kickAlong(bodies, j, kickOfJ, nx, ny);
  tally.collisions.add(1);
  lastHit[rank[i]] = lastHit[rank[j]] = tick.stamp;
  return kickOfI;
}

function pushApart(world: World, i: number, j: number, push: number, nx: number, ny: number): void {
  const { mass } = world.bodies;
  pushAlong(world, i, 0 - muldiv(push, mass[j], mass[i] + mass[j]), nx, ny);
  pushAlong(world, j, muldiv(push, mass[i], mass[i] + mass[j]), nx, ny);
}

/** Resolves the discs in slots i and j, of which the first has the lower id. */
export function collide(world: World, i: number, j: number): void {
  const { law, tally } = world;
  const { x, y, vx, vy, radius, mass, rank } = world.bodies;
  const dx = nearest(law.box.x, x[j] - x[i]);
  const dy = nearest(law.box.y, y[j] - y[i]);
  const reach = radius[i] + radius[j];
  normal.along(dx, dy);
  const overlap = reach - normal.length;
  if (overlap <= 0) return; // earlier pushes have parted them
  // Discs on one point part in varied directions, or they would stay in a line.
  if (normal.length === 0) normal.along(2 ** 23, Math.imul(rank[i] + rank[j], GOLDEN) >> 8);

  const closing = scale(vx[i] - vx[j], normal.x) + scale(vy[i] - vy[j], normal.y);
  const { push, kick, old } = response.to(law, law.discs, overlap, closing);
  if (old > reach >> 4) tally.deepContacts.add(1);
  if (push > 0) pushApart(world, i, j, push, normal.x, normal.y);
  if (kick > 0) tally.virial.addProduct(mass[i] * kickApart(world, i, j, kick, normal.x, normal.y), reach);
}
