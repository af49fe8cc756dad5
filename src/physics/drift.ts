// The first half of every step: gravity, forces and drag, movement, walls, obstacles.
// shaders/lib/drift.wgsl is the twin.
import { Direction, FASTEST, limitSpeed, longer, magnitude, muldiv, scale } from '../core/arithmetic.js';
import { nearest, place } from '../core/box.js';
import { followSector } from '../core/laps.js';
import { addMotion } from '../core/tally.js';
import { withinTurn } from '../core/turning.js';
import { ROUNDING } from './hard/trace.js';
import type { Force } from './parameters.js';
import { NO_SUPPORT, meetObstacles } from './surfaces/obstacles.js';
import { sweep } from './surfaces/sweep.js';
import { meetWall } from './surfaces/walls.js';
import type { World } from './world.js';

const outward = new Direction();

function applyForce({ discs, params, tick }: World, i: number, force: Force): void {
  if (discs.pinned?.[i]) return;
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

/** Answers the walls and obstacles for slot i, which has just moved by (moveX, moveY), and leaves it in the box. */
export function meetSurfaces(world: World, i: number, moveX: number, moveY: number): void {
  const { params, tick } = world;
  const { x, y } = world.discs;
  const { box, obstacles } = params;
  const [fromX, fromY] = [x[i] - moveX, y[i] - moveY];
  if (!params.law.isInstant) {
    // Surfaces add to the kicks later, as the pairs do.
    x[i] = place(box.x, tick.x, x[i]);
    y[i] = place(box.y, tick.y, y[i]);
    return;
  }
  const support = obstacles ? sweep(world, i, obstacles) : NO_SUPPORT;
  if (!box.x.periodic) meetWall(world, i, 0);
  if (!box.y.periodic) meetWall(world, i, 1);
  x[i] = place(box.x, tick.x, x[i]);
  y[i] = place(box.y, tick.y, y[i]);
  if (!obstacles) return;
  meetObstacles(world, i, nearest(box.x, x[i] - fromX), nearest(box.y, y[i] - fromY), support);
}

export function fly(world: World, first: number, end: number): void {
  const { params, tick, tally } = world;
  const { x, y, vx, vy, radius, pinned } = world.discs;
  const { dither } = tick;
  const [gravityX, gravityY] = params.law.isInstant ? [tick.gravityX, tick.gravityY] : [0, 0];
  // Half of gravity comes after the move (velocity Verlet), so a fall is exact whatever the steps.
  const lateX = gravityX >> 1;
  const lateY = gravityY >> 1;
  for (let i = first; i < end; i++) {
    if (pinned?.[i]) continue;
    const velocityX = (vx[i] = limitSpeed(vx[i] + gravityX - lateX));
    const velocityY = (vy[i] = limitSpeed(vy[i] + gravityY - lateY));
    const moveX = scale(velocityX, params.dt, dither);
    const moveY = scale(velocityY, params.dt, dither);
    if (Math.abs(velocityX) === FASTEST || Math.abs(velocityY) === FASTEST) tally.clampedMoves.add(1);
    if (longer(moveX, moveY, radius[i] + ROUNDING)) {
      tally.fastMoves.add(1);
      tally.fastest = Math.max(tally.fastest, magnitude(velocityX, velocityY));
    }
    x[i] += moveX;
    y[i] += moveY;
    meetSurfaces(world, i, moveX, moveY);
    vx[i] = limitSpeed(vx[i] + lateX);
    vy[i] = limitSpeed(vy[i] + lateY);
  }
}

function countLaps({ discs, carried: { sectorX, sectorY }, params }: World, i: number): void {
  const index = discs.index[i];
  sectorX![index] = followSector(params.box.x, sectorX![index], discs.x[i]);
  sectorY![index] = followSector(params.box.y, sectorY![index], discs.y[i]);
}

export function drift(world: World): void {
  const { count, vx, vy, mass, radius, spin, angle } = world.discs;
  const { sampled, countsLaps, drag, dither } = world.tick;
  if (sampled) for (let i = 0; i < count; i++) addMotion(world.tally, mass[i], vx[i], vy[i]);
  if (countsLaps) for (let i = 0; i < count; i++) countLaps(world, i);
  for (const force of world.params.forces) for (let i = 0; i < count; i++) applyForce(world, i, force);
  for (let i = 0; i < count && drag > 0; i++) {
    vx[i] -= scale(vx[i], drag, dither);
    vy[i] -= scale(vy[i], drag, dither);
  }
  for (let i = 0; i < count && angle; i++)
    angle[i] = withinTurn(angle[i] + scale(spin![i], world.params.dt, dither), radius[i]);
  fly(world, 0, count);
}
