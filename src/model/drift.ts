// The first half of every step: gravity and forces, movement, walls, obstacles.
// shaders/lib/drift.wgsl is the twin.
import { Direction, FASTEST, limitSpeed, longer, magnitude, muldiv, scale } from './arithmetic.js';
import { nearest, place } from './box.js';
import type { Force } from './parameters.js';
import { meetObstacles } from './obstacles.js';
import { addMotion } from './tally.js';
import { meetWall } from './walls.js';
import type { World } from './world.js';

/** What rounding can add to the length of a move. */
const ROUNDING = 2;

const outward = new Direction();

function applyForce({ discs, params, tick }: World, i: number, force: Force): void {
  const dx = nearest(params.box.x, discs.x[i] - force.x);
  const dy = nearest(params.box.y, discs.y[i] - force.y);
  if (Math.abs(dx) >= force.radius || Math.abs(dy) >= force.radius) return;
  const { x, y, length } = outward.along(dx, dy);
  if (length === 0 || length >= force.radius) return;
  const shift = Math.max(0, 8 - Math.clz32(force.radius)); // down to the 24 bits that muldiv takes
  const falloff = muldiv(force.share, (force.radius - length) >> shift, force.radius >> shift);
  discs.vx[i] = limitSpeed(discs.vx[i] + scale(force.strength, scale(falloff, x), tick.dither));
  discs.vy[i] = limitSpeed(discs.vy[i] + scale(force.strength, scale(falloff, y), tick.dither));
}

export function fly(world: World, first: number, end: number): void {
  const { params, tick, tally } = world;
  const { x, y, vx, vy, radius } = world.discs;
  const { box, dt, obstacles } = params;
  const { gravityX, gravityY, dither } = tick;
  for (let i = first; i < end; i++) {
    const velocityX = (vx[i] = limitSpeed(vx[i] + gravityX));
    const velocityY = (vy[i] = limitSpeed(vy[i] + gravityY));
    const moveX = scale(velocityX, dt, dither);
    const moveY = scale(velocityY, dt, dither);
    if (Math.abs(velocityX) === FASTEST || Math.abs(velocityY) === FASTEST) tally.clampedMoves.add(1);
    if (longer(moveX, moveY, radius[i] + ROUNDING)) {
      tally.fastMoves.add(1);
      tally.fastest = Math.max(tally.fastest, magnitude(velocityX, velocityY));
    }
    x[i] += moveX;
    y[i] += moveY;
    if (!box.x.periodic) meetWall(world, i, 0);
    if (!box.y.periodic) meetWall(world, i, 1);
    x[i] = place(box.x, tick.x, x[i]);
    y[i] = place(box.y, tick.y, y[i]);
    if (obstacles) meetObstacles(world, i, obstacles, moveX, moveY);
  }
}

export function drift(world: World): void {
  const { count, vx, vy, mass } = world.discs;
  if (world.tick.sampled) for (let i = 0; i < count; i++) addMotion(world.tally, mass[i], vx[i], vy[i]);
  for (const force of world.params.forces) for (let i = 0; i < count; i++) applyForce(world, i, force);
  fly(world, 0, count);
}
