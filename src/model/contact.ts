// The contact rule; shaders/lib/response.wgsl and collide.wgsl are its twins.
import { Direction, clamp, limitSpeed, muldiv, scale } from './arithmetic.js';
import { nearest, place } from './box.js';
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

/** Moves slot i along a unit vector, and changes its velocity along it. */
export function nudge(world: World, i: number, push: number, kick: number, nx: number, ny: number): void {
  const { bodies, law, tick } = world;
  bodies.x[i] = place(law.box.x, tick.x, bodies.x[i] + scale(push, nx));
  bodies.y[i] = place(law.box.y, tick.y, bodies.y[i] + scale(push, ny));
  bodies.vx[i] = limitSpeed(bodies.vx[i] + scale(kick, nx));
  bodies.vy[i] = limitSpeed(bodies.vy[i] + scale(kick, ny));
}

export function noteCollision({ bodies, tally, tick, lastHit }: World, i: number, j: number): void {
  tally.collisions.add(1);
  lastHit[bodies.rank[i]] = lastHit[bodies.rank[j]] = tick.stamp;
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
  const total = mass[i] + mass[j];
  const kickOfI = muldiv(kick, mass[j], total);
  nudge(world, i, 0 - muldiv(push, mass[j], total), 0 - kickOfI, normal.x, normal.y);
  nudge(world, j, muldiv(push, mass[i], total), muldiv(kick, mass[i], total), normal.x, normal.y);

  if (old > reach >> 4) tally.deepContacts.add(1);
  if (kick === 0) return;
  noteCollision(world, i, j);
  tally.virial.addProduct(mass[i] * kickOfI, reach);
}
