// The twin of src/model/trace.ts, for pairs.
import { geometricMean, scale } from './arithmetic';
import { params } from './world';

export const ROUNDING = 2;

function halfChord(radius: i32, aside: i32): i32 {
  const shift = max(0, 8 - clz(radius));
  const size = min(abs(aside), radius);
  return geometricMean((radius - size) >> shift, (radius + size) >> shift) << shift;
}

export function overSquare(speed: i32, nx: i32, ny: i32): i32 {
  return speed - scale(scale(speed, (nx * nx + ny * ny) >> 2), 4);
}

/** Of a disc that moves at `speed` along the unit vector (hx, hy), and has passed the circle's centre by (x, y). */
export function sinceEntering(speed: i32, hx: i32, hy: i32, x: i32, y: i32, radius: i32): i32 {
  const moved = scale(speed, params.dt);
  const past = scale(x, hx) + scale(y, hy);
  const chord = halfChord(radius, scale(y, hx) - scale(x, hy));
  const since = past + chord;
  const longest = select(scale(speed, params.lookBack), moved, past < chord) + ROUNDING;
  return select(since, 0, i32(chord > 0) & i32(since > 0) & i32(past < moved) & i32(since <= longest));
}
