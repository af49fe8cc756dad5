// The twin of src/model/obstacles.ts. It works on the `mover` of drift.wgsl.
#include "response.wgsl"

override OBSTACLES = false;

// Entry c is the first of cell c, or has a negative radius where the cell has none. `next` is 0 at the last.
struct Capsule { at: vec2i, heading: vec2i, length: i32, radius: i32, next: u32 }
@binding(auto) var<storage, read> capsules: array<Capsule>;

fn sideways(capsule: Capsule, at: vec2i) -> i32 {
  let d = at - capsule.at;
  return scale(d.y, capsule.heading.x) - scale(d.x, capsule.heading.y);
}

fn meet_capsule(capsule: Capsule, came_from: vec2i) {
  let along = component(mover.at - capsule.at, capsule.heading);
  let across = sideways(capsule, mover.at);
  let beyond = along - clamp(along, 0, capsule.length);
  var outward = direction(vec2i(beyond, across));
  if (beyond == 0 && capsule.length > 0) {
    let side = select(1, -1, sideways(capsule, came_from) < 0);
    outward = Direction(vec2i(0, side * ONE), side * across);
  }
  let overlap = capsule.radius + mover.radius - outward.length;
  if (overlap <= 0) { return; }

  let normal = turned(outward.unit, capsule.heading);
  let response = respond(law.restitution, law.resting_speed, overlap, component(velocity, -normal));
  let flies = !response.resting && any(now().gravity != vec2i(0));
  let push = select(response.push, max(overlap, scale(response.kick, law.dt) >> 1), flies);
  let longest_push = min(law.size.x, law.size.y) >> 1;
  mover.at = place(mover.at + scale_vector(min(push, longest_push), normal));
  velocity = limit_speed(velocity + scale_vector(response.kick, normal));
  if (response.kick > 0) { count_up(WALL_COLLISIONS, 1); }
}

fn meet_obstacles(moved: vec2i) {
  let came_from = mover.at - moved;
  let cell = vec2u(mover.at) / law.map_cell_size;
  var capsule = capsules[cell.y * law.map_columns + cell.x];
  while (capsule.radius >= 0) {
    meet_capsule(capsule, came_from);
    if (capsule.next == 0) { break; }
    capsule = capsules[capsule.next];
  }
}
