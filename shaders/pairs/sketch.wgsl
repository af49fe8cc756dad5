// Sketches the circles as src/pairs/sketch.ts does.
import package::lib::{arithmetic::{wide_product, wide_shift_down}, invocation::{GROUP, Invocation, number_of}};
import package::pairs::buffers::{Sketch, circles, job, sketches, state};
import package::pairs::floats::{SIGN, exponent_of, mantissa_of};

const WIDER = 1.0 + 0x1p-14;
const LEAST_REACH = 1e-18;
// An open side is the golden ratio times a power of two: about half a million times the largest reach.
const GOLDEN = 1.618034;
const OVER_GOLDEN = 0x9e3779b9u; // in 2^32 parts
const SIDE_BITS = 19;

// The low 32 bits of the exact product, so that points far out lose nothing.
fn open_steps(bits: u32, side_exponent: i32) -> u32 {
  let product = wide_product(mantissa_of(bits), OVER_GOLDEN);
  let shift = i32(exponent_of(bits)) - 150 - side_exponent;
  var steps = 0u;
  if (shift >= 0 && shift < 32) { steps = product.x << u32(shift); }
  if (shift < 0 && shift > -64) { steps = wide_shift_down(product, u32(-shift)).x; }
  return select(steps, 0 - steps, bits >= SIGN);
}

fn steps_of(bits: u32, period: f32, side_exponent: i32) -> u32 {
  if (period == 0) { return open_steps(bits, side_exponent); }
  return bitcast<u32>(i32(bitcast<f32>(bits) / period * 0x1p30)) << 2;
}

fn reach_of(radius: u32) -> f32 { return bitcast<f32>(radius) + job.distance / 2 + LEAST_REACH; }

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let index = number_of(invocation);
  if (index >= job.count) { return; }

  let largest = reach_of(atomicLoad(&state.largest));
  let side_exponent = i32(exponent_of(bitcast<u32>(largest))) - 127 + SIDE_BITS;
  let is_periodic = job.period > vec2f(0);
  let sides = select(vec2f(ldexp(f32(GOLDEN), side_exponent)), job.period, is_periodic);
  let blur = dot(sides, select(vec2f(0x1p-31), vec2f(0x1p-20), is_periodic));
  let cell = 2 * (largest + blur) * WIDER * WIDER;
  if (index == 0) { state.spans = sides / cell; }

  let circle = circles[index];
  let at = vec2u(steps_of(circle.x, job.period.x, side_exponent), steps_of(circle.y, job.period.y, side_exponent));
  // A skipped point reaches nothing, and lies apart from the others of its kind.
  var sketch = Sketch(index * vec2u(OVER_GOLDEN, 0x6a09e667), -1, index);
  if (circle.w != 0) { sketch = Sketch(at, (reach_of(circle.z) + blur) * WIDER / cell, index); }
  sketches[index] = sketch;
}
