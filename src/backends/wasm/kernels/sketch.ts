// A sketch is a position in one word: 16 bits each of x and y, scaled and wrapped around. Three instructions then
// give four squared distances. A periodic side is a whole number of wraps, so those are to the nearest image.
// Sketches only rule pairs out, and `within` decides.
import { Axis, xAxis, yAxis } from './world';

/** Sketches wrap after about so many of the smallest reaches. More would round too coarsely, and fewer make far discs look near. */
const REACHES: f64 = 256;
const WRAP: f64 = 65536;
const UNIT: f64 = 4294967296;

function scaleFor(axis: Axis, wrap: f64): u64 {
  const size = f64(axis.size);
  return u64(nearest((WRAP * UNIT) / (axis.period ? size / nearest(size / wrap) : wrap)));
}

export function planSketches(reach: i32): void {
  let wrap = REACHES * f64(reach);
  if (xAxis.period) wrap = min(wrap, f64(xAxis.size));
  if (yAxis.period) wrap = min(wrap, f64(yAxis.size));
  xAxis.sketchScale = scaleFor(xAxis, wrap);
  yAxis.sketchScale = scaleFor(yAxis, wrap);
}

export function sketchOf(x: u32, y: u32, scaleX: u64, scaleY: u64): i32 {
  return i32((((x * scaleX) >> 32) & 0xffff) | (((y * scaleY) >> 32) << 16));
}

/** Discs closer than `reach` have sketches whose squared distance is under this. */
export function sketchLimit(reach: i32): v128 {
  const length = (f64(reach) * f64(max(xAxis.sketchScale, yAxis.sketchScale))) / UNIT + 2;
  return i32x4.splat(i32(min(length * length + 1, f64(i32.MAX_VALUE))));
}

/** All ones in each lane whose two sketches are near. */
export function areNear(a: v128, b: v128, limit: v128): v128 {
  const apart = i16x8.sub(a, b);
  return i32x4.gt_s(limit, i32x4.dot_i16x8_s(apart, apart));
}
