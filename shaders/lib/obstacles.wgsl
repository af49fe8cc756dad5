// The twin of src/model/obstacles.ts. It works on the `mover` of drift.wgsl.
#include "capsules.wgsl"
#include "response.wgsl"

override OBSTACLES = false;

fn meet_capsule(capsule: Capsule, came_from: vec2i) {
  let along = lengthwise(capsule, mover.at);
  let across = sideways(capsule, mover.at);
  let beyond = along - clamp(along, 0, capsule.length);
  var outward = direction(vec2i(beyond, across));
  if (beyond == 0 && capsule.length > 0) {
    let side = side_of(capsule, came_from);
    outward = Direction(vec2i(0, side * ONE), side * across);
  }
  let overlap = capsule.radius + mover.radius - outward.length;
  if (overlap <= 0) { return; }

  let normal = turned(outward.unit, capsule.heading);
  let response = respond(params.restitution, params.resting_speed, overlap, component(velocity, -normal));
  let flies = !response.resting && any(now().gravity != vec2i(0));
  let push = select(response.push, max(overlap, scale(response.impulse, params.dt) >> 1), flies);
  let longest_push = min(params.size.x, params.size.y) >> 1;
  mover.at = place(mover.at + scale_vector(min(push, longest_push), normal));
  velocity = limit_speed(velocity + scale_vector(response.impulse, normal));
  if (response.impulse > 0) { count_up(WALL_COLLISIONS, 1); }
}

fn meet_obstacles(moved: vec2i) {
  let came_from = mover.at - moved;
  var capsule = first_capsule(mover.at);
  while (capsule.radius >= 0) {
    meet_capsule(capsule, came_from);
    if (capsule.next == 0) { break; }
    capsule = capsules[capsule.next];
  }
}
