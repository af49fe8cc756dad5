// The stochastic rule for one pair; shaders/methods/stochastic/sampling.wgsl is the twin.
import { Direction, ONE, chanceOf, geometricMean, magnitude, muldiv, scale } from '../../core/arithmetic.js';
import type { Census, Slots } from '../../core/discs.js';
import { planSampling } from '../../core/grid-plan.js';
import { draw, redraw } from '../../core/random.js';
import { exchangeImpulse, rebound, shareOf, surfaceOfPair } from '../hard/response.js';
import type { Setup, Sampling } from '../parameters.js';
import { isPastOpenWall } from '../sources/exchange.js';
import type { World } from '../world.js';
import { isHidden } from './sight.js';

/** Henderson's g stays under 8 up to this packing of 0.7. */
const DENSEST = 2936013;
/** "kinetic" stands for this coefficient times g / 8. */
const KINETIC_COEFFICIENT = 16;
/** A disc that sees little of its cell has its rate raised at most so many times. */
const MOST_TURNS = 8;
/** Where sums of shares stop growing: far past DENSEST, and within 32 bits. */
export const MOST_SHARES = 2 ** 30;

/** The discs in and around a cell, which only "kinetic" reads. */
export interface Crowding {
  /** The sum of their shareOfCell. */
  shares: number;
  cells: number;
}

const relative = new Direction();

/** A disc's area over a cell's, in units of ONE. */
export function shareOfCell({ shareRadius, largestShare }: Sampling, radius: number): number {
  const size = muldiv(ONE, Math.min(radius, shareRadius), shareRadius);
  return scale(largestShare, scale(size, size));
}

function rateOf(sampling: Sampling, crowding: Crowding, radiusA: number, radiusB: number): number {
  const rate = muldiv(sampling.rate, radiusA + radiusB, 2 * sampling.largestRadius);
  if (!sampling.kinetic) return rate;
  const others = crowding.shares - shareOfCell(sampling, radiusA) - shareOfCell(sampling, radiusB);
  const packing = Math.min(DENSEST, (others / crowding.cells) | 0);
  return muldiv(rate, (ONE - ((7 * packing) >> 4)) >> 3, scale(ONE - packing, ONE - packing));
}

/**
 * With 32 fractional bits. The classic rule is the chance of one collision or more in the step, and so loses the second
 * ones. "kinetic" takes their expected number, the hazard, which keeps the rate in any cell and at any step.
 */
function chanceAt({ kinetic, shift }: Sampling, speed: number, rate: number): number {
  const hazard = Math.floor((speed * rate) / (1 << (shift >> 1)) / (1 << ((shift + 1) >> 1)));
  return kinetic ? Math.min(hazard, 2 ** 32 - 1) : chanceOf(hazard);
}

/** The probability that slots a and b collide in this step, with 32 fractional bits. */
export function chanceOfPair(
  { vx, vy, radius }: Pick<Slots, 'vx' | 'vy' | 'radius'>,
  sampling: Sampling,
  crowding: Crowding,
  a: number,
  b: number,
): number {
  const speed = magnitude(vx[a] - vx[b], vy[a] - vy[b]);
  return chanceAt(sampling, speed, rateOf(sampling, crowding, radius[a], radius[b]));
}

/**
 * Whether slot i has left, or would seem after its share of this impulse to have just come in. New discs join after the
 * collisions. So were any collision to turn a disc into one like them, a gas with inflow would be 2% too dense.
 */
function isAtOpening(
  world: World,
  i: number,
  other: number,
  impulse: number,
  nx: number,
  ny: number,
): boolean {
  const { x, y, vx, vy } = world.discs;
  const [change, { dt }] = [shareOf(world, i, other, impulse), world.params];
  const [fromX, fromY] = [
    x[i] - scale(vx[i] + scale(change, nx), dt),
    y[i] - scale(vy[i] + scale(change, ny), dt),
  ];
  return isPastOpenWall(world, x[i], y[i]) || isPastOpenWall(world, fromX, fromY);
}

/** Turns the velocities as real discs would: the line of centres misses by a uniform offset. */
function scatter(world: World, a: number, b: number, bits: number): void {
  const { vx, vy } = world.discs;
  const offset = ((bits >>> 9) | 1) - ONE;
  const headOn = geometricMean(ONE - offset, ONE + offset);
  relative.along(vx[a] - vx[b], vy[a] - vy[b]);
  const nx = scale(relative.x, headOn) - scale(relative.y, offset);
  const ny = scale(relative.y, headOn) + scale(relative.x, offset);
  const closing = scale(vx[a] - vx[b], nx) + scale(vy[a] - vy[b], ny);
  const surface = surfaceOfPair(world, a, b);
  if (closing <= 0 || !surface) return;
  const impulse = rebound(surface, closing);
  if (isAtOpening(world, a, b, 0 - impulse, nx, ny) || isAtOpening(world, b, a, impulse, nx, ny)) return;
  exchangeImpulse(world, a, b, impulse, nx, ny);
}

/** Whether obstacles or walls may take a part of some cell. */
const areCellsCut = ({ params: { obstacles, box }, tick: { x, y }, movers }: World): boolean =>
  Boolean(obstacles ?? movers?.length) || x.high - x.low < box.x.size || y.high - y.low < box.y.size;

/** Whether a random point of slot i's cell is hidden from it, or beyond a wall. */
function missesPoint(world: World, i: number, bits: number): boolean {
  const { discs, params, tick } = world;
  const { cellWidth, cellHeight } = params.sampling;
  const x = discs.x[i] - (discs.x[i] % cellWidth) + scale(cellWidth, (bits & 0xffff) << 6);
  const y = discs.y[i] - (discs.y[i] % cellHeight) + scale(cellHeight, (bits >>> 16) << 6);
  return x < tick.x.low || x >= tick.x.high || y < tick.y.low || y >= tick.y.high || isHidden(world, i, x, y);
}

/** Gives the discs in slots a and b, of which the first has the lower priority, their chance to collide. */
export function samplePair(world: World, crowding: Crowding, a: number, b: number): void {
  const { discs, params, tick } = world;
  const { vx, vy, priority } = discs;
  const bits = draw(tick.key, priority[a], priority[b]);
  // The chance is never above the hazard, which rules out most pairs cheaply.
  const dvx = vx[a] - vx[b];
  const dvy = vy[a] - vy[b];
  const speedNeeded = bits * params.sampling.speedPerHazard;
  if (speedNeeded * speedNeeded > (dvx * dvx + dvy * dvy) * 1.001) return;
  const { sampling } = params;
  const speed = magnitude(dvx, dvy);
  const rate = rateOf(sampling, crowding, discs.radius[a], discs.radius[b]);
  // A disc that sees only a share f of its cell finds that share of the partners. So under "kinetic" the pair gets
  // another turn each time that a random point is out of sight, which makes 1 / f turns on average.
  for (let turns = 1; bits >= chanceAt(sampling, speed, turns * rate); turns++) {
    const mayGoOn = sampling.kinetic && turns < MOST_TURNS && (turns + 1) * rate <= sampling.rate;
    if (!mayGoOn || !areCellsCut(world) || !missesPoint(world, a, draw(tick.key, bits | 0, turns))) return;
  }
  if (!isHidden(world, a, discs.x[b], discs.y[b])) scatter(world, a, b, redraw(bits));
}

export function samplingFor(
  setup: Setup,
  coefficient: number | 'kinetic',
  { count, largestRadius }: Census,
  dt: number,
): Sampling {
  const [cell] = planSampling(setup.box, count, setup.cellSize).levels;
  const area = cell.x.width * cell.y.width;
  const kinetic = coefficient === 'kinetic';
  let rate =
    ((kinetic ? KINETIC_COEFFICIENT : coefficient) * 2 * largestRadius * (dt / ONE) * 2 ** 32) / area;
  let shift = 0;
  for (; rate < 2 ** 22 && shift < 53; shift++) rate *= 2;
  // A disc counts for at most a cell. A larger one would pass for a dense gas, and raise the rate around it too far.
  const shareRadius = Math.min(largestRadius, Math.ceil(Math.sqrt(area / Math.PI))) | 0;
  rate = Math.min(2 ** 23 - 1, Math.round(rate)) | 0;
  return {
    kinetic,
    cellWidth: cell.x.width,
    cellHeight: cell.y.width,
    rate,
    shift,
    // Capped, so that its square times 2^64 fits a 32-bit float.
    speedPerHazard: Math.min(2 ** 30, Number(1n << BigInt(shift)) / rate),
    largestRadius,
    shareRadius,
    largestShare: Math.round((Math.PI * shareRadius * shareRadius * ONE) / area) | 0,
  };
}
