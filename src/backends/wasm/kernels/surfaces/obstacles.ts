// Finds the few discs that src/physics must look at, near an obstacle, a sink or a source. It may name too many, but never too few.
import { clamp, scale, shorter } from '../arithmetic';
import { nearest, place } from '../box';
import { Chunk } from '../chunk';
import { divide } from '../grid-plan';
import { setWord, wordAt } from '../memory';
import { OBSTACLES, motionOf, params, traitsOf, world, xAxis, yAxis } from '../world';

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

function cellOfMap(x: i32, y: i32): i32 {
  return divide(y, obstacles.perCell) * obstacles.columns + divide(x, obstacles.perCell);
}

export function sideways(capsule: Capsule, x: i32, y: i32): i32 {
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

/** Whether a disc has crossed the line of a segment near it, or has moved too far to tell. */
function mayHaveCrossed(x: i32, y: i32, moveX: i32, moveY: i32): bool {
  if (abs(moveX) + abs(moveY) >= obstacles.margin) return true;
  const cell = cellOfMap(x, y);
  for (let k = wordAt(obstacles.starts, cell); k < wordAt(obstacles.starts, cell + 1); k++) {
    const capsule = capsuleAt(k);
    if (capsule.length > 0 && (sideways(capsule, x - moveX, y - moveY) ^ sideways(capsule, x, y)) < 0)
      return true;
  }
  return false;
}

/** A rectangle that discs matter in, but for those inside a circle of radius `hole` about its middle. */
@unmanaged
export class Zone {
  left: i32;
  bottom: i32;
  right: i32;
  top: i32;
  hole: i32;
}

export function meetsZone(x: i32, y: i32, reach: i32): bool {
  for (let k = 0; k < world.zoneCount; k++) {
    const zone = changetype<Zone>(world.zones + k * offsetof<Zone>());
    const edges = v128.load(changetype<usize>(zone));
    if (i32x4.bitmask(i32x4.lt_s(edges, i32x4(x + reach + 1, y + reach + 1, x - reach, y - reach))) !== 3)
      continue;
    const dx = x - (zone.left >> 1) - (zone.right >> 1);
    const dy = y - (zone.bottom >> 1) - (zone.top >> 1);
    if (zone.hole <= reach || !shorter(dx, dy, zone.hole - reach)) return true;
  }
  return false;
}

/** Lists the discs that have come into a zone, or that may have crossed a segment. */
export function listNotable(chunk: Chunk): void {
  chunk.listed = 0;
  for (let slot = chunk.evenFirst; slot < chunk.evenEnd; slot++) {
    const x = motionOf(slot).x;
    const y = motionOf(slot).y;
    const index = traitsOf(slot).index;
    const moveX = params.notesOrigins ? nearest(xAxis, x - wordAt(world.origins, 2 * index)) : 0;
    const moveY = params.notesOrigins ? nearest(yAxis, y - wordAt(world.origins, 2 * index + 1)) : 0;
    // Sinks look ahead to a wall.
    const ahead = scale(max(abs(motionOf(slot).vx), abs(motionOf(slot).vy)), params.dt);
    if (
      meetsZone(x, y, traitsOf(slot).radius + max(abs(moveX) + abs(moveY), ahead) + ROUNDING) ||
      (obstacles.entries && mayHaveCrossed(x, y, moveX, moveY))
    )
      setWord(world.listed, chunk.evenFirst + chunk.listed++, slot);
  }
}
