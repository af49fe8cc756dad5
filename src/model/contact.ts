// The contact rule; shaders/lib/response.wgsl and collide.wgsl are its twins.
import { Direction, clamp, limitSpeed, muldiv, scale, shorter } from './arithmetic.js';
import { nearest, place } from './box.js';
import type { Slots } from './discs.js';
import { DISC, noteHit } from './hits.js';
import { PASSING, surfaceBetween, type StepParameters, type Surface } from './parameters.js';
import { GOLDEN } from './random.js';
import { Path, ROUNDING, overSquare } from './trace.js';
import type { World } from './world.js';

/** A disc comes to rest on a surface if it lands slower than gravity makes it in this many steps. */
export const SETTLING = 4;

/** The change of speed in a bounce. */
export const rebound = ({ restitution }: Surface, closing: number): number =>
  closing + scale(closing, restitution);

/** How a contact that is not traced answers: the same for pairs, walls and obstacles. */
export class Response {
  /** How far to part. */
  push = 0;
  /** The parting speed to add: an impulse for each unit of the reduced mass. */
  impulse = 0;
  resting = false;
  /** The overlap that the approach does not explain. */
  old = 0;

  to(params: StepParameters, surface: Surface, overlap: number, closing: number): this {
    const approach = Math.max(0, closing);
    const fresh = Math.min(overlap, scale(approach, params.lookBack));
    this.old = overlap - fresh;
    this.resting = Math.abs(closing) < surface.restingSpeed;
    if (this.resting) {
      // A damped spring, whose force fades to nothing as the contact opens.
      const held = Math.min(overlap, params.slop);
      const spring = scale(held * params.perStep, params.springShare);
      this.push = overlap - held;
      this.impulse = clamp(closing + (spring >> 2), 0, spring);
    } else {
      // The step found the contact late, so the fresh overlap is reflected as the motion would have been.
      this.push = overlap + scale(fresh, surface.restitution);
      this.impulse = rebound(surface, approach);
    }
    return this;
  }

  /**
   * The same against a wall or an obstacle, towards which gravity adds `pull` in a step. Under rules 2 a disc that
   * has just arrived bounces unless gravity holds it there. It keeps its overlap, so that a load finds the spring.
   */
  toFixed(params: StepParameters, surface: Surface, overlap: number, closing: number, pull: number): this {
    this.to(params, surface, overlap, closing);
    if (params.rules > 1 && this.resting && this.old <= ROUNDING && closing > Math.max(0, SETTLING * pull))
      this.impulse = rebound(surface, closing);
    return this;
  }
}

const normal = new Direction();
const response = new Response();
const path = new Path();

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

/** What slot i takes of a push or an impulse between itself and another, so that momentum is kept. */
export function shareOf(
  { discs: { mass, pinned } }: World,
  i: number,
  other: number,
  amount: number,
): number {
  if (pinned && (pinned[i] || pinned[other])) return pinned[i] ? 0 : amount;
  return muldiv(amount, mass[other], mass[i] + mass[other]);
}

/** `impulse` is the parting speed that it adds, along the normal from i to j. */
export function countCollision(
  world: World,
  i: number,
  j: number,
  impulse: number,
  nx: number,
  ny: number,
): void {
  const { discs, tally, tick, ledger } = world;
  // A pinned disc takes no share, from which the momentum could be told.
  if (discs.pinned?.[i]) return countCollision(world, j, i, impulse, 0 - nx, 0 - ny);
  tally.collisions.add(1);
  ledger.lastHit[discs.index[i]] = ledger.lastHit[discs.index[j]] = tick.stamp;
  if (!world.hits) return;
  const [x, y] = [discs.x[i] + scale(discs.radius[i], nx), discs.y[i] + scale(discs.radius[i], ny)];
  noteHit(world, DISC, i, j, x, y, discs.mass[i], shareOf(world, i, j, impulse));
}

/** Shares a parting speed between two slots so that momentum is kept. */
export function exchangeImpulse(
  world: World,
  i: number,
  j: number,
  impulse: number,
  nx: number,
  ny: number,
): void {
  applyImpulse(world.discs, i, 0 - shareOf(world, i, j, impulse), nx, ny);
  applyImpulse(world.discs, j, shareOf(world, j, i, impulse), nx, ny);
  countCollision(world, i, j, impulse, nx, ny);
}

function pushApart(world: World, i: number, j: number, push: number, nx: number, ny: number): void {
  pushAlong(world, i, 0 - shareOf(world, i, j, push), nx, ny);
  pushAlong(world, j, shareOf(world, j, i, push), nx, ny);
}

function part(world: World, i: number, j: number, push: number, impulse: number, reach: number): void {
  const { x, y } = normal;
  if (push > 0) pushApart(world, i, j, push, x, y);
  if (impulse <= 0) return;
  exchangeImpulse(world, i, j, impulse, x, y);
  const [free, other] = world.discs.pinned?.[i] ? [j, i] : [i, j];
  world.tally.virial.addProduct(world.discs.mass[free] * shareOf(world, free, other, impulse), reach);
}

/** How the discs in two slots meet, or nothing if they pass through each other or both are pinned. */
export function surfaceOfPair(
  { params, discs, ledger }: Pick<World, 'params' | 'discs' | 'ledger'>,
  i: number,
  j: number,
): Surface | undefined {
  if (discs.pinned?.[i] && discs.pinned[j]) return undefined;
  if (params.interactions.length === 0) return params.discs;
  const surface = surfaceBetween(params, ledger.type[discs.index[i]], ledger.type[discs.index[j]]);
  return surface === PASSING ? undefined : params.surfaces[surface];
}

/** Resolves the discs in slots i and j, of which the first has the lower priority. */
export function collide(world: World, i: number, j: number): void {
  const { params, tally } = world;
  const { x, y, vx, vy, radius, priority } = world.discs;
  const dx = nearest(params.box.x, x[j] - x[i]);
  const dy = nearest(params.box.y, y[j] - y[i]);
  const reach = radius[i] + radius[j];
  if (!shorter(dx, dy, reach)) return; // earlier pushes have parted them
  const surface = surfaceOfPair(world, i, j);
  if (!surface) return;
  const ux = vx[i] - vx[j];
  const uy = vy[i] - vy[j];

  const since = params.rules > 1 ? path.along(params, ux, uy).sinceEntering(0 - dx, 0 - dy, reach) : 0;
  if (since > 0) {
    const backX = scale(since, path.heading.x);
    const backY = scale(since, path.heading.y);
    normal.along(dx + backX, dy + backY);
    const closing = scale(ux, normal.x) + scale(uy, normal.y);
    if (closing > 0 && closing >= surface.restingSpeed) {
      const depth = Math.max(0, scale(backX, normal.x) + scale(backY, normal.y));
      const push = Math.min(rebound(surface, depth), params.box.x.size, params.box.y.size);
      return part(world, i, j, push, rebound(surface, overSquare(closing, normal.x, normal.y)), reach);
    }
  }

  const overlap = reach - normal.along(dx, dy).length;
  if (overlap <= 0) return;
  // Discs on one point part in varied directions, or they would stay in a line.
  if (normal.length === 0) normal.along(2 ** 23, Math.imul(priority[i] + priority[j], GOLDEN) >> 8);
  const closing = scale(ux, normal.x) + scale(uy, normal.y);
  const { push, impulse, old } = response.to(params, surface, overlap, closing);
  if (old > reach >> 4) tally.deepContacts.add(1);
  part(world, i, j, push, impulse, reach);
}
