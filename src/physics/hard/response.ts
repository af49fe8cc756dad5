// How a hard contact answers, be it with a disc, a wall or an obstacle; shaders/contacts/hard/response.wgsl is the twin.
import { ONE, clamp, ditheredShare, limitSpeed, muldiv, scale } from '../../core/arithmetic.js';
import { place } from '../../core/box.js';
import type { Slots } from '../../core/discs.js';
import { DISC, noteHit } from '../hits.js';
import { PASSING, surfaceBetween, type StepParameters, type Surface } from '../parameters.js';
import type { World } from '../world.js';
import { ROUNDING } from './trace.js';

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
   * The same against a wall or an obstacle, towards which gravity adds `pull` in a step. A disc that
   * has just arrived bounces unless gravity holds it there. It keeps its overlap, so that a load finds the spring.
   */
  toFixed(params: StepParameters, surface: Surface, overlap: number, closing: number, pull: number): this {
    this.to(params, surface, overlap, closing);
    if (this.resting && this.old <= ROUNDING && closing > Math.max(0, SETTLING * pull))
      this.impulse = rebound(surface, closing);
    return this;
  }
}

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

/** The slot that an impulse between two moves more. Its share tells the momentum, where the other's may round to 0. */
export function lighterOf({ discs: { mass, pinned } }: World, i: number, j: number): number {
  if (pinned && (pinned[i] || pinned[j])) return pinned[i] ? j : i;
  return mass[j] < mass[i] ? j : i;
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
  const { discs, tally, tick, carried } = world;
  tally.collisions.add(1);
  carried.lastHit[discs.index[i]] = carried.lastHit[discs.index[j]] = tick.stepNumber;
  if (!world.hits) return;
  const [x, y] = [discs.x[i] + scale(discs.radius[i], nx), discs.y[i] + scale(discs.radius[i], ny)];
  const light = lighterOf(world, i, j);
  noteHit(world, DISC, i, j, x, y, discs.mass[light], shareOf(world, light, i + j - light, impulse));
}

function shareChange(
  { discs, tick }: World,
  velocity: Int32Array,
  i: number,
  j: number,
  change: number,
): void {
  const { mass, pinned } = discs;
  const share = pinned?.[i] ? 0 : pinned?.[j] ? change : ditheredShare(change, mass[j], mass[i], tick.dither);
  velocity[i] = limitSpeed(velocity[i] - share);
  velocity[j] = limitSpeed(velocity[j] + change - share);
}

/**
 * Shares a parting speed between two slots. The change along each axis is even, so equal discs keep their momentum
 * exactly. Others keep it on average, even where the heavier one's recoil is under one unit.
 */
export function shareImpulse(
  world: World,
  i: number,
  j: number,
  impulse: number,
  nx: number,
  ny: number,
): void {
  const half = scale(impulse, ONE / 2, world.tick.dither);
  shareChange(world, world.discs.vx, i, j, 2 * scale(half, nx));
  shareChange(world, world.discs.vy, i, j, 2 * scale(half, ny));
}

/** The same, as a collision. */
export function exchangeImpulse(
  world: World,
  i: number,
  j: number,
  impulse: number,
  nx: number,
  ny: number,
): void {
  shareImpulse(world, i, j, impulse, nx, ny);
  countCollision(world, i, j, impulse, nx, ny);
}

/** How the discs in two slots meet, or nothing if they pass through each other or both are pinned. */
export function surfaceOfPair(
  { params, discs, carried }: Pick<World, 'params' | 'discs' | 'carried'>,
  i: number,
  j: number,
): Surface | undefined {
  if (discs.pinned?.[i] && discs.pinned[j]) return undefined;
  if (params.interactions.length === 0) return params.discs;
  const surface = surfaceBetween(params, carried.type[discs.index[i]], carried.type[discs.index[j]]);
  return surface === PASSING ? undefined : params.surfaces[surface];
}
