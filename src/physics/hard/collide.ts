// The collision of two hard discs; shaders/contacts/hard/collide.wgsl and kernels/hard/collide.ts are the twins.
import { Direction, scale, shorter } from '../../core/arithmetic.js';
import { nearest } from '../../core/box.js';
import { GOLDEN } from '../../core/random.js';
import type { World } from '../world.js';
import {
  Response,
  exchangeImpulse,
  lighterOf,
  pushAlong,
  rebound,
  shareOf,
  surfaceOfPair,
} from './response.js';
import { Path, overSquare } from './trace.js';

const normal = new Direction();
const response = new Response();
const path = new Path();

function pushApart(world: World, i: number, j: number, push: number, nx: number, ny: number): void {
  pushAlong(world, i, 0 - shareOf(world, i, j, push), nx, ny);
  pushAlong(world, j, shareOf(world, j, i, push), nx, ny);
}

function part(world: World, i: number, j: number, push: number, impulse: number, reach: number): void {
  const { x, y } = normal;
  if (push > 0) pushApart(world, i, j, push, x, y);
  if (impulse <= 0) return;
  exchangeImpulse(world, i, j, impulse, x, y);
  const light = lighterOf(world, i, j);
  world.tally.virial.addProduct(
    world.discs.mass[light] * shareOf(world, light, i + j - light, impulse),
    reach,
  );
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

  const since = path.along(params, ux, uy).sinceEntering(0 - dx, 0 - dy, reach);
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
