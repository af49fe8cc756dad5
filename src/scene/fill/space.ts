// The space that one group of discs is placed in, in whole-number units but with fractions.
import { ONE, clamp } from '../../core/arithmetic.js';
import type { CapsuleMap } from '../../physics/parameters.js';
import { cellOfMap } from '../../physics/surfaces/obstacles.js';

/** Left between discs, so that rounding their places makes none overlap. */
export const GAP = 3;

/** A region along one axis. It wraps where it spans the whole of a periodic box. */
export interface Extent {
  low: number;
  size: number;
  wraps: boolean;
}

export interface Space {
  x: Extent;
  y: Extent;
  /** Obstacles and the discs placed before. */
  blockers: CapsuleMap | undefined;
}

export interface Places {
  x: Float64Array;
  y: Float64Array;
}

/** The place a fraction of the way along an extent, for a disc that must stay inside it. */
export const placeAlong = ({ low, size, wraps }: Extent, radius: number, fraction: number): number =>
  wraps ? low + size * fraction : low + radius + (size - 2 * radius) * fraction;

export function keepInside({ low, size, wraps }: Extent, radius: number, position: number): number {
  if (wraps) return position - Math.floor(position / size) * size;
  return clamp(position, low + radius, low + size - radius);
}

export const shortestWay = ({ size, wraps }: Extent, difference: number): number =>
  wraps && Math.abs(difference) > size / 2 ? difference - Math.sign(difference) * size : difference;

/** The shortest move out of the first blocker that a disc overlaps, if there is one. */
export function wayOut(
  { blockers }: Space,
  x: number,
  y: number,
  radius: number,
): [number, number] | undefined {
  if (!blockers) return undefined;
  const cell = cellOfMap(blockers, x, y);
  for (let k = blockers.starts[cell]; k < blockers.starts[cell + 1]; k++) {
    const capsule = blockers.entries[k];
    const [ux, uy] = [capsule.directionX / ONE, capsule.directionY / ONE];
    const along = clamp((x - capsule.x) * ux + (y - capsule.y) * uy, 0, capsule.length);
    const dx = x - capsule.x - along * ux;
    const dy = y - capsule.y - along * uy;
    const distance = Math.sqrt(dx * dx + dy * dy);
    const depth = capsule.radius + radius + GAP + capsule.length / ONE - distance;
    if (depth > 0)
      return distance > 0 ? [(dx * depth) / distance, (dy * depth) / distance] : [-uy * depth, ux * depth];
  }
  return undefined;
}
