// Checks and copies the caller's points, and finds the largest radius and whether a neighbour list is stale.
import package::lib::invocation::{GROUP, Invocation, number_of};
import package::pairs::buffers::{NEIGHBORS, anchors, circles, job, state};
import package::pairs::floats::{SIGN, error_of, exponent_of, mantissa_of, nearest_gap};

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

// Whether it has moved or grown out of the circle that it reached from its anchor.
fn has_strayed(circle: vec4u, anchor: vec4u) -> bool {
  if (all(circle == anchor)) { return false; }
  let gap = nearest_gap(bitcast<vec2f>(circle.xy) - bitcast<vec2f>(anchor.xy), job.period);
  let reached = bitcast<f32>(anchor.z) * job.factor + job.extra;
  let room = reached - bitcast<f32>(circle.z) - job.distance / 2 - error_of(reached, job.period);
  return circle.w != anchor.w || room < 0 || dot(gap, gap) >= room * room;
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let index = number_of(invocation);
  if (index >= job.count) { return; }
  let circle = circle_of(index);
  circles[index] = circle;
  if (circle.w == 0) { atomicAdd(&state.skipped, 1); }
  if (circle.z > atomicLoad(&state.largest)) { atomicMax(&state.largest, circle.z); }
  if (job.method != NEIGHBORS) { return; }
  if (state.anchored != job.count || has_strayed(circle, anchors[index])) { atomicStore(&state.strayed, 1); }
}
