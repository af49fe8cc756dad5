// Fixed circles and segments; shaders/surfaces/obstacles.wgsl and shaders/surfaces/hold-back.wgsl are the twins.
import { Direction, clamp, scale } from '../../core/arithmetic.js';
import { nearest, place } from '../../core/box.js';
import { pushObstacle } from '../../core/tally.js';
import { Response, applyImpulse, pushAlong, rebound } from '../hard/response.js';
import { OBSTACLE, noteHit } from '../hits.js';
import type { Capsule, Pose, CapsuleMap } from '../parameters.js';
import { pullAgainst, type LatePull } from '../pull.js';
import type { World } from '../world.js';
import { Emission } from './walls.js';

/** Of one move, in `holdBack`. A longer one is far beyond what `fast-discs` warns of. */
const MOST_PARTS = 64;

const outward = new Direction();
const response = new Response();
const emission = new Emission();

export const lengthwise = (capsule: Pose, x: number, y: number): number =>
  scale(x - capsule.x, capsule.directionX) + scale(y - capsule.y, capsule.directionY);

export const sideways = (capsule: Pose, x: number, y: number): number =>
  scale(y - capsule.y, capsule.directionX) - scale(x - capsule.x, capsule.directionY);

const sideOf = (capsule: Capsule, x: number, y: number): number => (sideways(capsule, x, y) < 0 ? -1 : 1);

/** Whether slot i is of a type that a capsule lets through. */
export function passes({ discs, carried, params }: World, i: number, capsule: Capsule): boolean {
  const bits = params.surfaces[capsule.surface].passes;
  return (
    bits !== 0 && carried.type[discs.index[i]] < 32 && ((bits >>> carried.type[discs.index[i]]) & 1) === 1
  );
}

/** Where a disc touches a capsule. */
export class Touch {
  /** The capsule's place in its list, or -1 for none. */
  entry = -1;
  capsule!: Capsule;
  /** Whether it is at a round end, not on a flat face. */
  atEnd = false;
  /** The normal, out of the capsule. */
  nx = 0;
  ny = 0;
  /** The point on the capsule's surface. */
  x = 0;
  y = 0;

  /** From the nearest place `along` the capsule's axis, and the normal in the capsule's own frame. */
  on(capsules: Capsule[], entry: number, along: number, outward: { x: number; y: number }): this {
    const { x, y, directionX, directionY, length, radius } = (this.capsule = capsules[entry]);
    this.entry = entry;
    this.atEnd = outward.x !== 0 || length === 0;
    this.nx = scale(outward.x, directionX) - scale(outward.y, directionY);
    this.ny = scale(outward.x, directionY) + scale(outward.y, directionX);
    this.x = x + scale(along, directionX) + scale(radius, this.nx);
    this.y = y + scale(along, directionY) + scale(radius, this.ny);
    return this;
  }

  copy(other: Touch): void {
    this.entry = other.entry;
    this.capsule = other.capsule;
    this.atEnd = other.atEnd;
    this.nx = other.nx;
    this.ny = other.ny;
    this.x = other.x;
    this.y = other.y;
  }

  /**
   * Whether `other` is on an end that does not stand out from the surface here, as at a joint between two segments.
   * A disc that slides along must not catch on it.
   */
  hides(other: Touch, discRadius: number): boolean {
    if (this.entry < 0 || this.entry === other.entry || !other.atEnd) return false;
    return scale(other.x - this.x, this.nx) + scale(other.y - this.y, this.ny) <= 2 + (discRadius >> 10);
  }
}

export const towards = ({ nx, ny }: Touch, x: number, y: number): number => 0 - scale(x, nx) - scale(y, ny);

const touch = new Touch();
export const NO_SUPPORT = new Touch();

function meetCapsule(
  world: World,
  i: number,
  entry: number,
  fromX: number,
  fromY: number,
  support: Touch,
  pull: LatePull,
): void {
  const { params, tally } = world;
  const { x, y, vx, vy, radius } = world.discs;
  const capsule = params.obstacles!.entries[entry];
  if (passes(world, i, capsule)) return;
  const along = lengthwise(capsule, x[i], y[i]);
  const across = sideways(capsule, x[i], y[i]);
  const beyond = along - clamp(along, 0, capsule.length);
  const reach = capsule.radius + radius[i];
  const onFace = beyond === 0 && capsule.length > 0;
  // On a face, the side that the disc came from counts, so that it cannot pass through a thin segment.
  const side = onFace ? sideOf(capsule, fromX, fromY) : 0;
  const overlap = reach - (onFace ? side * across : outward.along(beyond, across).length);
  if (overlap <= 0) return;
  if (onFace) outward.along(0, side);
  touch.on(params.obstacles!.entries, entry, along - beyond, outward);
  if (support.hides(touch, radius[i])) return;

  const surface = params.surfaces[capsule.surface];
  const closing = towards(touch, vx[i], vy[i]);
  const late = towards(touch, pull.x, pull.y);
  const pullBack = pullAgainst(world, i, overlap, touch.nx, touch.ny);
  const { push, impulse, old } = response.toFixed(
    world,
    i,
    surface,
    overlap,
    closing,
    closing,
    late,
    pullBack,
  );
  if (old > radius[i] >> 2) tally.crushed.add(1);
  bounceOff(world, i, touch, { push, impulse, closing, overlap, sliding: 0 });
}

/** `push` and `impulse` hold unless the surface is heated. It is `sliding` past at this speed, anticlockwise. */
export type Bounce = Record<'push' | 'impulse' | 'closing' | 'overlap' | 'sliding', number>;

/** Changes a disc's velocity, and gives the obstacle the opposite momentum. */
function recoil(
  { discs, tally }: World,
  i: number,
  { capsule, nx, ny, x, y }: Pick<Touch, 'capsule' | 'nx' | 'ny' | 'x' | 'y'>,
  impulse: number,
  shear: number,
): void {
  const [vx, vy, mass] = [discs.vx[i], discs.vy[i], discs.mass[i]];
  applyImpulse(discs, i, impulse, nx, ny);
  if (shear !== 0) applyImpulse(discs, i, shear, 0 - ny, nx);
  const [armX, armY] = [(x - capsule.pivotX) | 0, (y - capsule.pivotY) | 0];
  pushObstacle(tally, capsule.obstacle, mass * (vx - discs.vx[i]), mass * (vy - discs.vy[i]), armX, armY);
}

export function countObstacleHit(world: World, i: number, { capsule, x, y }: Touch, impulse: number): void {
  world.tally.wallCollisions.add(1);
  if (world.hits) noteHit(world, OBSTACLE, i, capsule.obstacle, x, y, world.discs.mass[i], impulse);
}

export function bounceOff(world: World, i: number, touch: Touch, bounce: Bounce): void {
  const { discs, params } = world;
  const { capsule, nx, ny } = touch;
  const surface = params.surfaces[capsule.surface];
  let { push, impulse } = bounce;
  let shear = 0;
  if (surface.heated && bounce.closing > 0) {
    const { leaving, along } = emission.from(world, i, surface, 4 + capsule.obstacle);
    impulse = bounce.closing + leaving;
    push = bounce.overlap + (scale(leaving, params.dt) >> 1);
    shear = bounce.sliding + along - (scale(discs.vy[i], nx) - scale(discs.vx[i], ny));
  }
  if (surface.kick > 0 && bounce.closing > 0) impulse = Math.max(impulse, bounce.closing + surface.kick);
  pushAlong(world, i, Math.min(push, Math.min(params.box.x.size, params.box.y.size) >> 1), nx, ny);
  recoil(world, i, touch, impulse, shear);
  if (impulse > 0) countObstacleHit(world, i, touch, impulse);
}

/** Answers the obstacles that slot i overlaps, but for those that its `support` hides. It has moved by (moveX, moveY). */
export function meetObstacles(
  world: World,
  i: number,
  moveX: number,
  moveY: number,
  support: Touch,
  pull: LatePull,
): void {
  const map = world.params.obstacles!;
  const x = world.discs.x[i];
  const y = world.discs.y[i];
  const cell = cellOfMap(map, x, y);
  for (let k = map.starts[cell]; k < map.starts[cell + 1]; k++)
    meetCapsule(world, i, k, x - moveX, y - moveY, support, pull);
}

function crosses(
  capsule: Capsule,
  fromX: number,
  fromY: number,
  x: number,
  y: number,
  radius: number,
): boolean {
  if (capsule.length === 0 || sideOf(capsule, fromX, fromY) === sideOf(capsule, x, y)) return false;
  const before = lengthwise(capsule, fromX, fromY);
  const after = lengthwise(capsule, x, y);
  // Seals the joint between two segments against rounding.
  const slack = radius >> 2;
  return Math.max(before, after) + slack >= 0 && Math.min(before, after) - slack <= capsule.length;
}

/**
 * The last act of a step. Contacts push discs with no eye for obstacles, so under pressure a centre can end up
 * across a segment. Such a disc goes back to where it began the step, and bounces there.
 */
export function holdBack(world: World, i: number, map: CapsuleMap, startX: number, startY: number): void {
  const { params, tick } = world;
  const { x, y, vx, vy, radius } = world.discs;
  const moveX = nearest(params.box.x, x[i] - startX);
  const moveY = nearest(params.box.y, y[i] - startY);
  // The map lists what lies within its margin, so a long move is looked up at several places.
  const margins = Math.floor((Math.abs(moveX) + Math.abs(moveY)) / map.margin);
  const parts = Math.min(1 + margins, MOST_PARTS);
  for (let part = 0; part < parts; part++) {
    const backX = part * Math.trunc(moveX / parts);
    const backY = part * Math.trunc(moveY / parts);
    const atX = place(params.box.x, tick.x, x[i] - backX);
    const atY = place(params.box.y, tick.y, y[i] - backY);
    const [fromX, fromY] = [atX + backX - moveX, atY + backY - moveY];
    const cell = cellOfMap(map, atX, atY);
    for (let k = map.starts[cell]; k < map.starts[cell + 1]; k++) {
      const capsule = map.entries[k];
      if (!crosses(capsule, fromX, fromY, atX + backX, atY + backY, radius[i]) || passes(world, i, capsule))
        continue;
      const side = sideOf(capsule, fromX, fromY);
      const nx = 0 - side * capsule.directionY;
      const ny = side * capsule.directionX;
      const closing = Math.max(0, 0 - scale(vx[i], nx) - scale(vy[i], ny));
      x[i] = startX;
      y[i] = startY;
      const at = { capsule, nx, ny, x: atX + backX, y: atY + backY };
      return recoil(world, i, at, rebound(params.surfaces[capsule.surface], closing), 0);
    }
  }
}

export const cellOfMap = ({ cellSize, columns }: CapsuleMap, x: number, y: number): number =>
  ((y / cellSize) | 0) * columns + ((x / cellSize) | 0);
