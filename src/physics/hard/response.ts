// How a hard contact answers, be it with a disc, a wall or an obstacle; shaders/contacts/hard/response.wgsl is the twin.
import { ONE, clamp, ditheredShare, limitSpeed, muldiv, scale } from '../../core/arithmetic.js';
import { place } from '../../core/box.js';
import type { Slots } from '../../core/discs.js';
import { noteCollision } from '../forces/reactions.js';
import { DISC, noteHit } from '../hits.js';
import { PASSING, surfaceBetween, type StepParameters, type Surface } from '../parameters.js';
import type { World } from '../world.js';
import { noteSag, restingSpeed, sagAfter, sagOf, springImpulse } from './sag.js';
import { ROUNDING, carried, fractionOf } from './trace.js';

/** A new contact rests only if it arrives slower than the pull makes it in 2^SETTLING_SHIFT steps. */
const SETTLING_SHIFT = 2;

/** The change of speed in a bounce. */
export const rebound = ({ restitution }: Surface, closing: number): number =>
  closing + scale(closing, restitution);

/** Two bodies that overlap. Speeds are along the normal, and positive where they close. */
export interface Overlap {
  overlap: number;
  /** Now, after the step's earlier contacts. */
  closing: number;
  /** During the step's move. */
  arrival: number;
  /** What the pull has yet to add in this step, and what it adds in a look-back: see pull.ts. */
  late: number;
  pullBack: number;
  /** Like `pullBack`, but on one of the bodies alone, and never negative. */
  pressing: number;
  /** See sag.ts. */
  sag: number;
  restingSpeed: number;
}

/** How a contact that is not traced answers: the same for pairs, walls and obstacles. */
export class Response {
  /** How far to part. */
  push = 0;
  /** The parting speed to add: an impulse for each unit of the reduced mass. */
  impulse = 0;
  resting = false;
  /** The overlap that the spring holds. */
  sag = 0;
  /** The overlap that the approach does not explain. */
  old = 0;

  to(world: World, surface: Surface, contact: Overlap): this {
    const { params } = world;
    const { overlap, closing, arrival } = contact;
    const fresh = Math.min(overlap, scale(Math.max(0, closing), params.lookBack));
    const sunk = scale(arrival, params.dt);
    this.old = overlap - fresh;
    this.resting = Math.abs(closing) < contact.restingSpeed;
    const deepest = surface.rests ? Math.min(overlap, params.deepestSag) : 0;
    this.sag = sagAfter(contact.sag, deepest, sunk, this.resting);
    this.impulse = springImpulse(world, this.sag, closing);
    if (!this.resting) return this.bounce(params, surface, contact, fresh);

    this.push = Math.min(overlap - this.sag, params.parting);
    // The discs bear a load, but this contact is new.
    if (overlap <= sunk + ROUNDING && arrival >> SETTLING_SHIFT > contact.pressing)
      this.impulse = Math.max(this.impulse, rebound(surface, Math.min(closing, arrival)));
    return this;
  }

  /** The same for slot i against a wall or an obstacle. */
  toFixed(
    world: World,
    i: number,
    surface: Surface,
    overlap: number,
    closing: number,
    arrival: number,
    late: number,
    pullBack: number,
  ): this {
    const sag = sagOf(world, i, surface);
    const pressing = Math.max(0, pullBack);
    const limit = restingSpeed(world.params, sag);
    this.to(world, surface, {
      overlap,
      closing,
      arrival,
      late,
      pullBack,
      pressing,
      sag,
      restingSpeed: limit,
    });
    noteSag(world, i, this.sag);
    return this;
  }

  /**
   * The step found the contact late, so the bodies fly apart for the time that they have lost. The pull slows them on
   * the way, as a push against it would add energy. What overlap is left then parts slowly, and gives no speed.
   */
  private bounce(params: StepParameters, surface: Surface, contact: Overlap, fresh: number): this {
    const { overlap, pullBack } = contact;
    const closing = contact.closing + contact.late;
    this.impulse = Math.max(this.impulse, rebound(surface, Math.max(0, closing)));
    const leaving = this.impulse - closing;
    const explained = Math.min(fresh, overlap - this.sag);
    const returned = scale(explained, surface.restitution);
    const wanted = overlap - this.sag + returned;
    // They fly for at most two look-backs, and no further than to the top of their path.
    const range = 2 * scale(leaving, params.lookBack);
    let flown = Math.min(wanted, range);
    if (pullBack !== 0 && flown > 0) {
      const top = pullBack > 0 ? fractionOf(leaving, 2 * pullBack) : ONE;
      const lag = Math.min(fractionOf(wanted, range), top);
      const slowed = scale(pullBack, lag);
      this.impulse -= 2 * slowed;
      flown = 2 * carried(params, leaving - slowed, lag);
    }
    const parting = pullBack > 0 && overlap <= params.slop ? 0 : params.parting;
    this.push = flown + clamp(wanted - flown, 0, parting + explained - returned);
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
  const { discs, tally, tick } = world;
  tally.collisions.add(1);
  const { lastHit } = world.carried;
  lastHit[discs.index[i]] = lastHit[discs.index[j]] = tick.stepNumber;
  if (world.carried.claim) noteCollision(world, i, j, impulse);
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
  { params, discs, carried: { type } }: Pick<World, 'params' | 'discs' | 'carried'>,
  i: number,
  j: number,
): Surface | undefined {
  if (discs.pinned?.[i] && discs.pinned[j]) return undefined;
  if (params.interactions.length === 0) return params.discs;
  const surface = surfaceBetween(params, type[discs.index[i]], type[discs.index[j]]);
  return surface === PASSING ? undefined : params.surfaces[surface];
}
