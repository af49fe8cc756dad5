// Finds the few discs that src/model/obstacles.ts must look at. It may name too many, but never too few.
import { clamp, scale } from './arithmetic';
import { nearest, place } from './box';
import { Chunk } from './chunk';
import { divide } from './grid-plan';
import { setWord, wordAt } from './memory';
import { OBSTACLES, motionOf, traitsOf, world, xAxis, yAxis } from './world';

/** What rounding can take from a distance. */
const ROUNDING = 16;

@unmanaged
export class Capsule {
  x: i32;
  y: i32;
  directionX: i32;
  directionY: i32;
  length: i32;
  radius: i32;
}

@unmanaged
export class CapsuleMap {
  /** The divisor of the cell size. */
  perCell: u64;
  columns: i32;
  margin: i32;
  starts: usize;
  /** 0 where there are no obstacles. */
  entries: usize;
}

export const obstacles = changetype<CapsuleMap>(OBSTACLES);

function capsuleAt(k: i32): Capsule {
  return changetype<Capsule>(obstacles.entries + k * offsetof<Capsule>());
}

function cellOfMap(x: i32, y: i32): i32 {
  return divide(y, obstacles.perCell) * obstacles.columns + divide(x, obstacles.perCell);
}

function sideways(capsule: Capsule, x: i32, y: i32): i32 {
  return scale(y - capsule.y, capsule.directionX) - scale(x - capsule.x, capsule.directionY);
}

export function isNearObstacle(x: i32, y: i32, range: i32): bool {
  const cell = cellOfMap(x, y);
  for (let k = wordAt(obstacles.starts, cell); k < wordAt(obstacles.starts, cell + 1); k++) {
    const capsule = capsuleAt(k);
    const along = scale(x - capsule.x, capsule.directionX) + scale(y - capsule.y, capsule.directionY);
    const beyond = along - clamp(along, 0, capsule.length);
    if (max(abs(beyond), abs(sideways(capsule, x, y))) - capsule.radius - ROUNDING < range) return true;
  }
  return false;
}

/** Notes where each disc begins the step. */
export function noteOrigins(first: i32, end: i32): void {
  for (let slot = first; slot < end; slot++) {
    const index = traitsOf(slot).index;
    setWord(world.origins, 2 * index, place(xAxis, motionOf(slot).x));
    setWord(world.origins, 2 * index + 1, place(yAxis, motionOf(slot).y));
  }
}

function mayHaveCrossed(slot: i32): bool {
  const x = motionOf(slot).x;
  const y = motionOf(slot).y;
  const index = traitsOf(slot).index;
  const moveX = nearest(xAxis, x - wordAt(world.origins, 2 * index));
  const moveY = nearest(yAxis, y - wordAt(world.origins, 2 * index + 1));
  if (abs(moveX) + abs(moveY) >= obstacles.margin) return true;
  const cell = cellOfMap(x, y);
  for (let k = wordAt(obstacles.starts, cell); k < wordAt(obstacles.starts, cell + 1); k++) {
    const capsule = capsuleAt(k);
    if (capsule.length > 0 && (sideways(capsule, x - moveX, y - moveY) ^ sideways(capsule, x, y)) < 0)
      return true;
  }
  return false;
}

/** Lists the discs that have crossed the line of a segment near them, or have moved too far to tell. */
export function listCrossings(chunk: Chunk): void {
  chunk.listed = 0;
  for (let slot = chunk.evenFirst; slot < chunk.evenEnd; slot++) {
    if (mayHaveCrossed(slot)) setWord(world.listed, chunk.evenFirst + chunk.listed++, slot);
  }
}
