// The twin of src/core/box.ts. Nearly every disc is far from the edges, so these branches cost little.
import { clamp, shorter } from './arithmetic';
import { Axis, motionOf, traitsOf, xAxis, yAxis } from './world';

export function place(axis: Axis, position: i32): i32 {
  if (u32(position - axis.low) < u32(axis.high - axis.low)) return position;
  if (!axis.period) return clamp(position, axis.low, axis.high - 1);
  return position < 0 ? position + axis.size : position - axis.size;
}

export function nearest(axis: Axis, difference: i32): i32 {
  if (u32(difference + (axis.size >> 1)) <= u32(axis.size & ~1)) return difference;
  return difference > 0 ? difference - axis.period : difference + axis.period;
}

/** Whether the discs in two slots are closer than their radii plus `margin`. */
export function within(i: i32, j: i32, margin: i32): bool {
  const dx = nearest(xAxis, motionOf(j).x - motionOf(i).x);
  const dy = nearest(yAxis, motionOf(j).y - motionOf(i).y);
  return shorter(dx, dy, traitsOf(i).radius + traitsOf(j).radius + margin);
}
