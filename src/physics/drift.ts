// The first half of every step: gravity, forces, drag and noise, movement, walls, obstacles.
// shaders/lib/drift.wgsl is the twin.
import { FASTEST, limitSpeed, longer, magnitude, scale } from '../core/arithmetic.js';
import { nearest, place } from '../core/box.js';
import { followSector } from '../core/laps.js';
import { addMotion } from '../core/tally.js';
import { withinTurn } from '../core/turning.js';
import { kickBy } from './forces/kicks.js';
import { addNoise, propel } from './forces/stir.js';
import { beginResting } from './hard/sag.js';
import { ROUNDING } from './hard/trace.js';
import { LatePull, applyForces } from './pull.js';
import { NO_SUPPORT, meetObstacles } from './surfaces/obstacles.js';
import { sweep } from './surfaces/sweep.js';
import { meetWall } from './surfaces/walls.js';
import type { World } from './world.js';

const late = new LatePull();

/** Answers the walls and obstacles for a hard disc that has just moved by (moveX, moveY), and leaves it in the box. */
function meetSurfaces(world: World, i: number, moveX: number, moveY: number): void {
  const { params, tick } = world;
  const { x, y } = world.discs;
  const { box, obstacles } = params;
  const [fromX, fromY] = [x[i] - moveX, y[i] - moveY];
  const support = obstacles ? sweep(world, i, obstacles, late) : NO_SUPPORT;
  if (!box.x.periodic) meetWall(world, i, 0, late);
  if (!box.y.periodic) meetWall(world, i, 1, late);
  x[i] = place(box.x, tick.x, x[i]);
  y[i] = place(box.y, tick.y, y[i]);
  if (!obstacles) return;
  meetObstacles(world, i, nearest(box.x, x[i] - fromX), nearest(box.y, y[i] - fromY), support, late);
}

/** The half of gravity that comes before the move. Among soft contacts, gravity acts with them instead. */
const early = ({ params }: World, gravity: number): number =>
  params.law.isInstant ? gravity - (gravity >> 1) : 0;

export function fly(world: World, first: number, end: number): void {
  const { params, tick, tally } = world;
  const { x, y, vx, vy, radius, pinned } = world.discs;
  const { dither } = tick;
  const [earlyX, earlyY] = [early(world, tick.gravityX), early(world, tick.gravityY)];
  for (let i = first; i < end; i++) {
    if (pinned?.[i]) continue;
    const velocityX = (vx[i] = limitSpeed(vx[i] + earlyX));
    const velocityY = (vy[i] = limitSpeed(vy[i] + earlyY));
    const moveX = scale(velocityX, params.dt, dither);
    const moveY = scale(velocityY, params.dt, dither);
    if (Math.abs(velocityX) === FASTEST || Math.abs(velocityY) === FASTEST) tally.clampedMoves.add(1);
    if (longer(moveX, moveY, radius[i] + ROUNDING)) {
      tally.fastMoves.add(1);
      tally.fastest = Math.max(tally.fastest, magnitude(velocityX, velocityY));
    }
    const toX = place(params.box.x, tick.x, (x[i] += moveX));
    const toY = place(params.box.y, tick.y, (y[i] += moveY));
    if (params.law.isInstant) {
      late.at(world, toX, toY);
      meetSurfaces(world, i, moveX, moveY);
      vx[i] = limitSpeed(vx[i] + late.x);
      vy[i] = limitSpeed(vy[i] + late.y);
    } else {
      // Surfaces add to the kicks later, as the pairs do.
      x[i] = toX;
      y[i] = toY;
    }
  }
}

function countLaps({ discs, carried: { sectorX, sectorY }, params }: World, i: number): void {
  const index = discs.index[i];
  sectorX![index] = followSector(params.box.x, sectorX![index], discs.x[i]);
  sectorY![index] = followSector(params.box.y, sectorY![index], discs.y[i]);
}

export function drift(world: World): void {
  const { count, vx, vy, mass, radius, spin, angle, sag } = world.discs;
  const { sampled, countsLaps, drag, dither } = world.tick;
  if (sampled) for (let i = 0; i < count; i++) addMotion(world.tally, mass[i], vx[i], vy[i]);
  if (countsLaps) for (let i = 0; i < count; i++) countLaps(world, i);
  for (let i = 0; i < count && world.params.forces.length > 0; i++) applyForces(world, i);
  for (let i = 0; i < count && drag > 0; i++) {
    vx[i] -= scale(vx[i], drag, dither);
    vy[i] -= scale(vy[i], drag, dither);
  }
  for (let i = 0; i < count && angle; i++)
    angle[i] = withinTurn(angle[i] + scale(spin![i], world.params.dt, dither), radius[i]);
  const { noise, propulsion, ranged } = world.params;
  for (let i = 0; i < count && noise > 0; i++) addNoise(world, i);
  for (let i = 0; i < count && propulsion.length > 0; i++) propel(world, i);
  for (let i = 0; i < count && ranged; i++) kickBy(world, i, ranged.early);
  for (const spent of [world.discs.forceX, world.discs.forceY, world.carried.claim]) spent?.fill(0);
  const [earlyX, earlyY] = [early(world, world.tick.gravityX), early(world, world.tick.gravityY)];
  for (let i = 0; i < count && sag; i++) beginResting(world, i, earlyX, earlyY);
  fly(world, 0, count);
}
