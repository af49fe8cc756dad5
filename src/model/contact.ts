// The contact rule; shaders/lib/response.wgsl and collide.wgsl are its twins.
import { Direction, clamp, limitSpeed, muldiv, scale } from './arithmetic.js';
import { nearest, place } from './box.js';
import type { Slots } from './discs.js';
import type { StepParameters, Surface } from './parameters.js';
import { GOLDEN } from './random.js';
import type { World } from './world.js';

/** The same for pairs, walls and obstacles. */
export class Response {
  /** How far to part. */
  push = 0;
  /** How much parting speed to add. */
  impulse = 0;
  resting = false;
  /** The overlap that this step's approach does not explain. */
  old = 0;

  to(params: StepParameters, surface: Surface, overlap: number, closing: number): this {
    const approach = Math.max(0, closing);
    const fresh = Math.min(overlap, scale(approach, params.dt));
    this.old = overlap - fresh;
    this.resting = Math.abs(closing) < surface.restingSpeed;
    if (this.resting) {
      // A damped spring, whose force fades to nothing as the contact opens.
      const held = Math.min(overlap, params.slop);
      const spring = held * params.perStep;
      this.push = overlap - held;
      this.impulse = clamp(closing + (spring >> 2), 0, spring);
    } else {
      // The step found the contact late, so the fresh overlap is reflected as the motion would have been.
      this.push = overlap + scale(fresh, surface.restitution);
      this.impulse = approach + scale(approach, surface.restitution);
    }
    return this;
  }
}

const normal = new Direction();
const response = new Response();

/** Moves slot i along a unit vector. */
export function pushAlong(
  { discs, params, tick }: World,
  i: number,
  push: number,
  nx: number,
  ny: number,
): void {
  discs.x[i] = place(params.box.x, tick.x, discs.x[i] + scale(push, nx));
  discs.y[i] = place(params.box.y, tick.y, discs.y[i] + scale(push, ny));
}

/** Changes the velocity of slot i along a unit vector. */
export function applyImpulse({ vx, vy }: Slots, i: number, impulse: number, nx: number, ny: number): void {
  vx[i] = limitSpeed(vx[i] + scale(impulse, nx));
  vy[i] = limitSpeed(vy[i] + scale(impulse, ny));
}

/** Shares a parting speed between two slots so that momentum is kept. Returns the first one's share. */
export function exchangeImpulse(
  world: World,
  i: number,
  j: number,
  impulse: number,
  nx: number,
  ny: number,
): number {
  const { discs, tally, tick, lastHit } = world;
  const { mass, index } = discs;
  const shareOfI = muldiv(impulse, mass[j], mass[i] + mass[j]);
  const shareOfJ = mass[i] === mass[j] ? shareOfI : muldiv(impulse, mass[i], mass[i] + mass[j]);
  applyImpulse(discs, i, 0 - shareOfI, nx, ny);
  applyImpulse(discs, j, shareOfJ, nx, ny);
  tally.collisions.add(1);
  lastHit[index[i]] = lastHit[index[j]] = tick.stamp;
  return shareOfI;
}

function pushApart(world: World, i: number, j: number, push: number, nx: number, ny: number): void {
  const { mass } = world.discs;
  pushAlong(world, i, 0 - muldiv(push, mass[j], mass[i] + mass[j]), nx, ny);
  pushAlong(world, j, muldiv(push, mass[i], mass[i] + mass[j]), nx, ny);
}

/** Resolves the discs in slots i and j, of which the first has the lower priority. */
export function collide(world: World, i: number, j: number): void {
  const { params, tally } = world;
  const { x, y, vx, vy, radius, mass, priority } = world.discs;
  const dx = nearest(params.box.x, x[j] - x[i]);
  const dy = nearest(params.box.y, y[j] - y[i]);
  const reach = radius[i] + radius[j];
  normal.along(dx, dy);
  const overlap = reach - normal.length;
  if (overlap <= 0) return; // earlier pushes have parted them
  // Discs on one point part in varied directions, or they would stay in a line.
  if (normal.length === 0) normal.along(2 ** 23, Math.imul(priority[i] + priority[j], GOLDEN) >> 8);

  const closing = scale(vx[i] - vx[j], normal.x) + scale(vy[i] - vy[j], normal.y);
  const { push, impulse, old } = response.to(params, params.discs, overlap, closing);
  if (old > reach >> 4) tally.deepContacts.add(1);
  if (push > 0) pushApart(world, i, j, push, normal.x, normal.y);
  if (impulse > 0)
    tally.virial.addProduct(mass[i] * exchangeImpulse(world, i, j, impulse, normal.x, normal.y), reach);
}
