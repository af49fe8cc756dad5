// Checks and copies the caller's points, and finds the largest radius.
import package::lib::invocation::{GROUP, Invocation, number_of};
import package::pairs::buffers::{circles, job, state};
import package::pairs::floats::{SIGN, exponent_of, mantissa_of};

const LARGEST = 1e18f; // the squares of a few such numbers still fit a float

var<storage> positions: array<u32>;
var<storage> radii: array<u32>;

// The exact remainder, by long division.
fn wrapped(bits: u32, period: f32) -> u32 {
  let divisor = bitcast<u32>(period);
  if (divisor == 0 || (bits & ~SIGN) < divisor) { return bits; }
  var rest = mantissa_of(bits) % mantissa_of(divisor);
  for (var k = exponent_of(divisor); k < exponent_of(bits); k++) { rest = (2 * rest) % mantissa_of(divisor); }
  return bitcast<u32>(ldexp(f32(rest), i32(exponent_of(divisor)) - 150)) | (bits & SIGN);
}

fn circle_of(index: u32) -> vec4u {
  let first = job.positions_offset + index * job.positions_stride;
  var radius = bitcast<u32>(job.radius);
  if (job.radii_stride != 0) { radius = radii[job.radii_offset + index * job.radii_stride]; }
  let sizes = vec3u(positions[first], positions[first + 1], radius) & vec3u(~SIGN);
  if (radius > SIGN || any(sizes > vec3u(bitcast<u32>(LARGEST)))) { return vec4u(0); }
  return vec4u(wrapped(positions[first], job.period.x), wrapped(positions[first + 1], job.period.y), sizes.z, 1);
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let index = number_of(invocation);
  if (index >= job.count) { return; }
  let circle = circle_of(index);
  circles[index] = circle;
  if (circle.w == 0) { atomicAdd(&state.skipped, 1); }
  if (circle.z > atomicLoad(&state.largest)) { atomicMax(&state.largest, circle.z); }
}
