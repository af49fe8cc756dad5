// A wall is a partner of infinite mass, unless the discs push it; shaders/surfaces/walls.wgsl is the twin.
import {
  Direction,
  ONE,
  geometricMean,
  limitSpeed,
  massRoot,
  minusLog2,
  muldiv,
  scale,
  shorter,
} from '../../core/arithmetic.js';
import { draw, redraw } from '../../core/random.js';
import { Response, rebound } from '../hard/response.js';
import { restingSpeed, sagOf } from '../hard/sag.js';
import { ROUNDING, carried, closingAtTouch, isBrisk, fractionOf } from '../hard/trace.js';
import { WALL, noteHit } from '../hits.js';
import type { Face } from '../parameters.js';
import { pullAgainst, type LatePull } from '../pull.js';
import type { World } from '../world.js';
import { yielding } from './pistons.js';

/** 2 ln 2 in units of 2^-18: its geometric mean with minusLog2 is a Rayleigh number in units of ONE / 8. */
const TWO_LN_2 = 363409;
/** Stands in for a partner's priority in a wall's random numbers. The obstacles follow the four walls. */
const FIRST_WALL = 2 ** 24;
const IMPULSES = ['leftImpulse', 'rightImpulse', 'bottomImpulse', 'topImpulse'] as const;
const SHEARS = ['leftShear', 'rightShear', 'bottomShear', 'topShear'] as const;
const HEATS = ['leftHeat', 'rightHeat', 'bottomHeat', 'topHeat'] as const;

const response = new Response();
const heading = new Direction();

/** The speed of a 2D Maxwell gas whose thermal speed is given, up to FASTEST / 8. */
export const rayleigh = (thermalSpeed: number, bits: number): number =>
  scale(8 * thermalSpeed, geometricMean(minusLog2((bits | 1) >>> 0), TWO_LN_2));

/** One component of such a gas's velocity. */
export function gaussian(thermalSpeed: number, bits: number): number {
  const speed = rayleigh(thermalSpeed, bits);
  for (let tries = 0; tries < 16; tries++) {
    bits = redraw(bits);
    const x = 2 * (bits & 0xffff) - 0xffff;
    const y = 2 * (bits >>> 16) - 0xffff;
    if (shorter(x, y, 0xffff)) return scale(speed, heading.along(x, y).x);
  }
  return 0;
}

/** The velocity with which a disc leaves a heated face, as that face sees it. */
export class Emission {
  leaving = 0;
  along = 0;

  /** `number` is a wall's side, or 4 plus an obstacle's index. */
  from({ discs, params, tick }: World, i: number, face: Face, number: number): this {
    const thermalSpeed = muldiv(face.thermalSpeed, params.lightestRoot, massRoot(discs.mass[i]));
    const bits = draw(tick.key, discs.priority[i], FIRST_WALL + number);
    this.leaving = rayleigh(thermalSpeed, bits);
    this.along = gaussian(thermalSpeed, redraw(bits));
    return this;
  }
}

const emission = new Emission();

/** Where slot i stands to the nearer wall of axis 0 (x) or 1 (y). */
class WallContact {
  side = 0;
  inward = 0;
  overlap = 0;
  closing = 0;
  /** Inward. */
  wallSpeed = 0;
  /** What the pull adds to the closing speed in a look-back. */
  pullBack = 0;
  /** How much of the look-back has passed since they touched, in units of ONE. 0 if that cannot be traced. */
  lag = 0;

  of(world: World, i: number, axis: 0 | 1): this {
    const { discs, params, tick } = world;
    const position = (axis === 0 ? discs.x : discs.y)[i];
    const span = axis === 0 ? tick.x : tick.y;
    const isLow = position < (span.low + span.high) >> 1;
    this.inward = isLow ? 1 : -1;
    const touching = isLow ? span.low + discs.radius[i] : span.high - discs.radius[i];
    this.side = 2 * axis + (isLow ? 0 : 1);
    this.overlap = params.walls[this.side].open ? 0 : this.inward * (touching - position);
    this.lag = 0;
    if (this.overlap <= 0) return this;

    this.wallSpeed = isLow ? span.lowVelocity : 0 - span.highVelocity;
    const velocity = (axis === 0 ? discs.vx : discs.vy)[i];
    this.closing = isLow ? span.lowVelocity - velocity : velocity - span.highVelocity;
    const normal = this.inward * ONE;
    this.pullBack = pullAgainst(world, i, this.overlap, axis === 0 ? normal : 0, axis === 0 ? 0 : normal);
    const limit = restingSpeed(params, sagOf(world, i, params.walls[this.side]));
    if (isBrisk(this.closing, limit, this.pullBack)) {
      const deepest = scale(this.closing, params.lookBack);
      if (this.overlap <= deepest + ROUNDING) this.lag = fractionOf(this.overlap, deepest);
    }
    return this;
  }
}

const contact = new WallContact();

export const lagAtWall = (world: World, i: number, axis: 0 | 1): number => contact.of(world, i, axis).lag;

/** Answers the nearer wall of axis 0 (x) or 1 (y), if slot i overlaps it. */
export function meetWall(world: World, i: number, axis: 0 | 1, pull: LatePull): void {
  const { side, inward, overlap, closing, wallSpeed, pullBack, lag } = contact.of(world, i, axis);
  if (overlap <= 0) return;

  const { discs, params } = world;
  const position = axis === 0 ? discs.x : discs.y;
  const velocity = axis === 0 ? discs.vx : discs.vy;
  const across = axis === 0 ? discs.vy : discs.vx;
  const sliding = across[i];
  const wall = params.walls[side];
  const late = 0 - inward * (axis === 0 ? pull.x : pull.y);
  const arriving = lag > 0 ? closingAtTouch(closing, lag, late, pullBack) : closing;
  let push = 0;
  let impulse = rebound(wall, arriving);
  if (lag === 0) {
    ({ push, impulse } = response.toFixed(world, i, wall, overlap, closing, closing, late, pullBack));
    if (response.old > discs.radius[i] >> 3) world.tally.deepContacts.add(1);
  }
  if (wall.heated && closing > 0) {
    const { leaving, along } = emission.from(world, i, wall, side);
    across[i] = limitSpeed(along + wall.slide);
    impulse = arriving + leaving;
    push = overlap + (scale(leaving, params.dt) >> 1);
  }
  position[i] += inward * (lag > 0 ? carried(params, impulse, lag) : push);
  impulse = yielding(wall, discs.mass[i], impulse);
  velocity[i] = limitSpeed(velocity[i] + inward * impulse);

  if (impulse === 0) return;
  tallyWall(
    world,
    i,
    side,
    2 * (wallSpeed - arriving) + impulse,
    impulse,
    sliding + across[i],
    across[i] - sliding,
  );
  if (impulse > 0) countWallHit(world, i, side, impulse);
}

/** A wall has changed a disc's speed by `impulse` and `shear`. `inward` and `along` are its speeds before plus after. */
export function tallyWall(
  { discs, tally }: World,
  i: number,
  side: number,
  inward: number,
  impulse: number,
  along: number,
  shear: number,
): void {
  const mass = discs.mass[i];
  tally[IMPULSES[side]].add(mass * impulse);
  tally[HEATS[side]].addProduct(mass * Math.abs(impulse), Math.sign(impulse) * inward);
  if (shear === 0) return;
  tally[SHEARS[side]].add(-mass * shear);
  tally[HEATS[side]].addProduct(mass * Math.abs(shear), Math.sign(shear) * along);
}

export function countWallHit(world: World, i: number, side: number, impulse: number): void {
  const { discs, tick } = world;
  world.tally.wallCollisions.add(1);
  if (!world.hits) return;
  const face = [tick.x.low, tick.x.high, tick.y.low, tick.y.high][side];
  const [x, y] = side < 2 ? [face, discs.y[i]] : [discs.x[i], face];
  noteHit(world, WALL, i, side, x, y, discs.mass[i], Math.abs(impulse));
}
