// The twin of src/physics/stochastic/sampling.ts.
import { ONE, chanceOf, geometricMean, magnitude, muldiv, scale, unitX, unitY } from '../arithmetic';
import { Chunk } from '../chunk';
import { exchangeImpulse, shareIn } from '../hard/collide';
import { rebound, surfaceAt, surfaceBetween } from '../hard/response';
import { draw, redraw } from '../random';
import { isPastOpenWall } from '../sources/exchange';
import { obstacles } from '../surfaces/map';
import { SAMPLING, motionOf, params, traitsOf, world, xAxis, yAxis } from '../world';
import { isHidden } from './sight';

const DENSEST = 2936013;
const MOST_TURNS = 8;
export const MOST_SHARES = 1 << 30;

@unmanaged
export class Sampling {
  kinetic: i32;
  cellWidth: i32;
  cellHeight: i32;
  rate: i32;
  shift: i32;
  speedPerHazard: f32;
  largestRadius: i32;
  shareRadius: i32;
  largestShare: i32;
}

export const sampling = changetype<Sampling>(SAMPLING);

export function shareOfCell(radius: i32): i32 {
  if (radius >= sampling.shareRadius) return sampling.largestShare;
  const size = muldiv(ONE, radius, sampling.shareRadius);
  return scale(sampling.largestShare, scale(size, size));
}

function rateOf(shares: i32, cells: i32, radiusA: i32, radiusB: i32): i32 {
  const rate = muldiv(sampling.rate, radiusA + radiusB, 2 * sampling.largestRadius);
  if (!sampling.kinetic) return rate;
  const packing = min(DENSEST, (shares - shareOfCell(radiusA) - shareOfCell(radiusB)) / cells);
  return muldiv(rate, (ONE - ((7 * packing) >> 4)) >> 3, scale(ONE - packing, ONE - packing));
}

/** That of `sampling` is for the densest gas. This one rules out more pairs, where none gets a second turn. */
export function speedPerHazardAt(shares: i32, cells: i32): f32 {
  const others = max(0, shares - 2 * shareOfCell(world.smallestRadius));
  const packing = min(f32(DENSEST), f32(others) / f32(cells)) / f32(ONE);
  return (sampling.speedPerHazard * 8 * (1 - packing) * (1 - packing)) / (1 - (7 * packing) / 16);
}

function chanceAt(speed: i32, rate: i32): u32 {
  const hazard = (u64(speed) * rate) >> sampling.shift;
  return sampling.kinetic ? u32(min<u64>(hazard, u32.MAX_VALUE)) : chanceOf(hazard);
}

function isAtOpening(slot: i32, other: i32, impulse: i32, nx: i32, ny: i32): bool {
  const disc = motionOf(slot);
  const change = shareIn(slot, other, impulse);
  const fromX = disc.x - scale(disc.vx + scale(change, nx), params.dt);
  const fromY = disc.y - scale(disc.vy + scale(change, ny), params.dt);
  return isPastOpenWall(disc.x, disc.y) || isPastOpenWall(fromX, fromY);
}

function scatter(chunk: Chunk, a: i32, b: i32, ux: i32, uy: i32, bits: u32): void {
  const offset = i32((bits >> 9) | 1) - ONE;
  const headOn = geometricMean(ONE - offset, ONE + offset);
  const nx = scale(unitX(ux, uy), headOn) - scale(unitY(ux, uy), offset);
  const ny = scale(unitY(ux, uy), headOn) + scale(unitX(ux, uy), offset);
  const closing = scale(ux, nx) + scale(uy, ny);
  const place = surfaceBetween(a, b);
  if (closing <= 0 || place < 0) return;
  const impulse = rebound(surfaceAt(place), closing);
  if (params.openWalls && (isAtOpening(a, b, -impulse, nx, ny) || isAtOpening(b, a, impulse, nx, ny))) return;
  exchangeImpulse(chunk, a, b, impulse, nx, ny);
}

export function areCellsCut(): bool {
  const hasObstacles = obstacles.entries !== 0 || world.moverCount > 0;
  return hasObstacles || xAxis.high - xAxis.low < xAxis.size || yAxis.high - yAxis.low < yAxis.size;
}

function missesPoint(slot: i32, bits: u32): bool {
  const disc = motionOf(slot);
  const x = disc.x - (disc.x % sampling.cellWidth) + scale(sampling.cellWidth, (bits & 0xffff) << 6);
  const y = disc.y - (disc.y % sampling.cellHeight) + scale(sampling.cellHeight, (bits >> 16) << 6);
  return x < xAxis.low || x >= xAxis.high || y < yAxis.low || y >= yAxis.high || isHidden(slot, x, y);
}

/** Gives slots a and b, of which the first has the lower priority, their chance. `shares` and `cells` are the crowding. */
export function samplePair(chunk: Chunk, shares: i32, cells: i32, a: i32, b: i32): void {
  const bits = draw(traitsOf(a).priority, traitsOf(b).priority);
  const ux = motionOf(a).vx - motionOf(b).vx;
  const uy = motionOf(a).vy - motionOf(b).vy;
  const rate = rateOf(shares, cells, traitsOf(a).radius, traitsOf(b).radius);
  const speed = magnitude(ux, uy);
  for (let turns = 1; bits >= chanceAt(speed, turns * rate); turns++) {
    const mayGoOn = sampling.kinetic !== 0 && turns < MOST_TURNS && (turns + 1) * rate <= sampling.rate;
    if (!mayGoOn || !areCellsCut() || !missesPoint(a, draw(bits, turns))) return;
  }
  if (!isHidden(a, motionOf(b).x, motionOf(b).y)) scatter(chunk, a, b, ux, uy, redraw(bits));
}
