// After a step among obstacles: the twin of holdBack in src/model/obstacles.ts.
#include "lib/capsules.wgsl"
#include "lib/starts.wgsl"
#include "lib/step.wgsl"
#include "lib/writable.wgsl"

fn crosses(capsule: Capsule, came_from: vec2i, body: Body) -> bool {
  if (capsule.length == 0 || side_of(capsule, came_from) == side_of(capsule, body.at)) { return false; }
  let along = vec2(lengthwise(capsule, came_from), lengthwise(capsule, body.at));
  let slack = body.radius >> 2;
  return any(along + slack >= vec2i(0)) && any(along - slack <= vec2i(capsule.length));
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = index_of(invocation);
  if (slot >= params.count || control.stall != 0) { return; }
  let body = bodies[slot];
  let start = starts[body.rank] - 1;
  if (start.x < 0) { return; }
  starts[body.rank] = vec2i(0);

  let came_from = body.at - nearest(body.at - start);
  var capsule = first_capsule(body.at);
  if (capsule.radius < 0) { return; }
  while (!crosses(capsule, came_from, body)) {
    if (capsule.next == 0) { return; }
    capsule = capsules[capsule.next];
  }
  let normal = turned(vec2i(0, side_of(capsule, came_from) * ONE), capsule.heading);
  let closing = -component(velocities[slot], normal);
  bodies[slot].at = start;
  if (closing <= 0) { return; }
  velocities[slot] = limit_speed(velocities[slot] + scale_vector(closing + scale(closing, params.restitution), normal));
}
