// The obstacles that stand still, by cell: see CapsuleMap in src/physics/parameters.ts.
import { clamp, scale } from '../arithmetic';
import { divide } from '../grid-plan';
import { surfaceAt, typeOf } from '../hard/response';
import { wordAt } from '../memory';
import { OBSTACLES } from '../world';

/** What rounding can take from a distance. */
export const SLACK = 16;

@unmanaged
export class Pose {
  x: i32;
  y: i32;
  directionX: i32;
  directionY: i32;
}

@unmanaged
export class Capsule extends Pose {
  length: i32;
  radius: i32;
  obstacle: i32;
  surface: i32;
  pivotX: i32;
  pivotY: i32;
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
  /** The cells that list any lie within these. */
  left: i32;
  bottom: i32;
  right: i32;
  top: i32;
}

export const obstacles = changetype<CapsuleMap>(OBSTACLES);

export function capsuleAt(k: i32): Capsule {
  return changetype<Capsule>(obstacles.entries + k * offsetof<Capsule>());
}

export function cellOfMap(x: i32, y: i32): i32 {
  return divide(y, obstacles.perCell) * obstacles.columns + divide(x, obstacles.perCell);
}

export function firstIn(cell: i32): i32 {
  return wordAt(obstacles.starts, cell);
}

export function lengthwise(pose: Pose, x: i32, y: i32): i32 {
  return scale(x - pose.x, pose.directionX) + scale(y - pose.y, pose.directionY);
}

export function sideways(pose: Pose, x: i32, y: i32): i32 {
  return scale(y - pose.y, pose.directionX) - scale(x - pose.x, pose.directionY);
}

export function passes(slot: i32, capsule: Capsule): bool {
  const bits = surfaceAt(capsule.surface).passes;
  return bits !== 0 && typeOf(slot) < 32 && ((bits >> typeOf(slot)) & 1) !== 0;
}

/** Whether a vector is surely longer than `reach`, which spares its root. */
export function isFar(x: i32, y: i32, reach: i32): bool {
  return max(abs(x), abs(y)) - SLACK - (reach >> 20) > reach;
}

/** It may say so of one that is a little further. */
export function isNearObstacle(x: i32, y: i32, range: i32): bool {
  const cell = cellOfMap(x, y);
  for (let k = firstIn(cell), end = firstIn(cell + 1); k < end; k++) {
    const capsule = capsuleAt(k);
    const along = lengthwise(capsule, x, y);
    if (!isFar(along - clamp(along, 0, capsule.length), sideways(capsule, x, y), capsule.radius + range))
      return true;
  }
  return false;
}
