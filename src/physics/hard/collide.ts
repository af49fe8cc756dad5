// The collision of two hard discs; shaders/contacts/hard/collide.wgsl and kernels/hard/collide.ts are the twins.
import { Direction, limitSpeed, scale, shorter } from '../../core/arithmetic.js';
import { nearest } from '../../core/box.js';
import { GOLDEN } from '../../core/random.js';
import type { Surface } from '../parameters.js';
import { pullAgainst } from '../pull.js';
import type { World } from '../world.js';
import {
  Response,
  countCollision,
  lighterOf,
  pushAlong,
  rebound,
  shareImpulse,
  shareOf,
  surfaceOfPair,
} from './response.js';
import { noteSag, restingSpeed, sagAfter, sagOf } from './sag.js';
import { Path, carried, fractionOf, overSquare } from './trace.js';

/** From the first disc to the second. */
const normal = new Direction();
const response = new Response();
const path = new Path();

function pushApart(world: World, i: number, j: number, pushI: number, pushJ: number): void {
  pushAlong(world, i, 0 - pushI, normal.x, normal.y);
  pushAlong(world, j, pushJ, normal.x, normal.y);
}

function noteSags(world: World, i: number, j: number, sag: number): void {
  noteSag(world, i, sag);
  noteSag(world, j, sag);
}

function part(world: World, i: number, j: number, push: number, impulse: number, reach: number): void {
  const { x, y } = normal;
  if (push > 0) pushApart(world, i, j, shareOf(world, i, j, push), shareOf(world, j, i, push));
  if (impulse !== 0) shareImpulse(world, i, j, impulse, x, y);
  if (impulse <= 0) return;
  countCollision(world, i, j, impulse, x, y);
  const light = lighterOf(world, i, j);
  world.tally.virial.addProduct(
    world.discs.mass[light] * shareOf(world, light, i + j - light, impulse),
    reach,
  );
}

const pullOn = (world: World, i: number, ahead: number, nx: number, ny: number): number =>
  world.discs.pinned?.[i] ? 0 : pullAgainst(world, i, ahead, nx, ny);

/** What the pull adds to the closing speed where the discs just touch. Gravity alone pulls two free discs alike. */
function pullBetween(world: World, i: number, j: number, depth: number): number {
  if (world.params.forces.length === 0 && !world.discs.pinned) return 0;
  const { x, y } = normal;
  return limitSpeed(pullOn(world, i, depth >> 1, 0 - x, 0 - y) + pullOn(world, j, depth >> 1, x, y));
}

/** Answers where the discs first touched, and tells whether that could be traced. The partner lies at (dx, dy). */
function collideWhereTouched(
  world: World,
  surface: Surface,
  i: number,
  j: number,
  dx: number,
  dy: number,
): boolean {
  const { params } = world;
  const { vx, vy, radius } = world.discs;
  const reach = radius[i] + radius[j];
  const ux = vx[i] - vx[j];
  const uy = vy[i] - vy[j];
  const since = path.along(params, ux, uy).sinceEntering(0 - dx, 0 - dy, reach);
  if (since === 0) return false;
  const backX = scale(since, path.heading.x);
  const backY = scale(since, path.heading.y);
  normal.along(dx + backX, dy + backY);
  const closing = scale(ux, normal.x) + scale(uy, normal.y);
  const sagI = sagOf(world, i, surface);
  const sagJ = sagOf(world, j, surface);
  if (closing <= 0 || closing < restingSpeed(params, Math.max(sagI, sagJ))) return false;

  const found = Math.max(0, scale(backX, normal.x) + scale(backY, normal.y));
  const pullBack = pullBetween(world, i, j, found);
  const lag = pullBack === 0 ? 0 : fractionOf(since, path.length);
  const gained = scale(pullBack, lag);
  if (gained >= closing) return false;
  const depth = Math.max(0, found - carried(params, gained, lag));
  const deepest = surface.rests ? Math.min(depth, params.deepestSag) : 0;
  noteSags(world, i, j, sagAfter(Math.min(sagI, sagJ), deepest, depth, false));
  const push = Math.min(rebound(surface, depth), params.box.x.size, params.box.y.size);
  part(world, i, j, push, rebound(surface, overSquare(closing, normal.x, normal.y) - gained), reach);
  return true;
}

function collideInPlace(world: World, surface: Surface, i: number, j: number, dx: number, dy: number): void {
  const { vx, vy, flightX, flightY, radius, priority, pinned } = world.discs;
  const reach = radius[i] + radius[j];
  const overlap = reach - normal.along(dx, dy).length;
  if (overlap <= 0) return;
  // Discs on one point part in varied directions, or they would stay in a line.
  if (normal.length === 0) normal.along(2 ** 23, Math.imul(priority[i] + priority[j], GOLDEN) >> 8);
  const { x, y } = normal;
  const sagI = sagOf(world, i, surface);
  const sagJ = sagOf(world, j, surface);
  const { push, impulse, resting, sag, old } = response.to(world, surface, {
    overlap,
    closing: scale(vx[i] - vx[j], x) + scale(vy[i] - vy[j], y),
    arrival: surface.rests ? scale(flightX![i] - flightX![j], x) + scale(flightY![i] - flightY![j], y) : 0,
    late: 0,
    pullBack: pullBetween(world, i, j, overlap),
    pressing: surface.rests ? Math.abs(pullAgainst(world, pinned?.[i] ? j : i, 0, x, y)) : 0,
    sag: Math.min(sagI, sagJ),
    restingSpeed: restingSpeed(world.params, Math.max(sagI, sagJ)),
  });
  noteSags(world, i, j, sag);
  if (old > reach >> 4) world.tally.deepContacts.add(1);
  // A light disc that bears a heavy one has nowhere to go, so both must give way.
  const isEven = resting && sag > 0 && !pinned?.[i] && !pinned?.[j];
  if (isEven && push > 0) pushApart(world, i, j, (push + 1) >> 1, (push + 1) >> 1);
  part(world, i, j, isEven ? 0 : push, impulse, reach);
}

/** Resolves the discs in slots i and j, of which the first has the lower priority. */
export function collide(world: World, i: number, j: number): void {
  const { box } = world.params;
  const { x, y, radius } = world.discs;
  const dx = nearest(box.x, x[j] - x[i]);
  const dy = nearest(box.y, y[j] - y[i]);
  if (!shorter(dx, dy, radius[i] + radius[j])) return; // earlier pushes have parted them
  const surface = surfaceOfPair(world, i, j);
  if (surface && !collideWhereTouched(world, surface, i, j, dx, dy))
    collideInPlace(world, surface, i, j, dx, dy);
}
