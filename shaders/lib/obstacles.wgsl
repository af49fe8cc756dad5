// The twin of src/model/obstacles.ts.
import package::lib::{arithmetic::{Direction, ONE, component, direction, scale, turned}, box::nearest,
  buffers::{capsules, params}, discs::Disc, response::{apply_impulse, push_along, respond}, schedule::now, structs::Capsule,
  tally::{WALL_COLLISIONS, count_up}};

fn first_capsule(at: vec2i) -> Capsule {
  let cell = vec2u(at) / params.map_cell_size;
  return capsules[cell.y * params.map_columns + cell.x];
}

fn lengthwise(capsule: Capsule, at: vec2i) -> i32 { return component(at - capsule.start, capsule.heading); }

fn sideways(capsule: Capsule, at: vec2i) -> i32 {
  let d = at - capsule.start;
  return scale(d.y, capsule.heading.x) - scale(d.x, capsule.heading.y);
}

fn side_of(capsule: Capsule, at: vec2i) -> i32 { return select(1, -1, sideways(capsule, at) < 0); }

fn meet_capsule(disc: Disc, capsule: Capsule, came_from: vec2i) -> Disc {
  let along = lengthwise(capsule, disc.position);
  let across = sideways(capsule, disc.position);
  let beyond = along - clamp(along, 0, capsule.length);
  var outward = direction(vec2i(beyond, across));
  if (beyond == 0 && capsule.length > 0) {
    let side = side_of(capsule, came_from);
    outward = Direction(vec2i(0, side * ONE), side * across);
  }
  let overlap = capsule.radius + disc.radius - outward.length;
  if (overlap <= 0) { return disc; }

  let normal = turned(outward.unit, capsule.heading);
  let response = respond(params.restitution, params.resting_speed, overlap, component(disc.velocity, -normal));
  let flies = !response.resting && any(now().gravity != vec2i(0));
  let push = select(response.push, max(overlap, scale(response.impulse, params.dt) >> 1), flies);
  let longest_push = min(params.size.x, params.size.y) >> 1;
  if (response.impulse > 0) { count_up(WALL_COLLISIONS, 1); }
  return apply_impulse(push_along(disc, min(push, longest_push), normal), response.impulse, normal);
}

fn meet_obstacles(given: Disc, moved: vec2i) -> Disc {
  var disc = given;
  var capsule = first_capsule(given.position);
  while (capsule.radius >= 0) {
    disc = meet_capsule(disc, capsule, given.position - moved);
    if (capsule.next == 0) { break; }
    capsule = capsules[capsule.next];
  }
  return disc;
}

fn crosses(capsule: Capsule, came_from: vec2i, disc: Disc) -> bool {
  if (capsule.length == 0 || side_of(capsule, came_from) == side_of(capsule, disc.position)) { return false; }
  let along = vec2(lengthwise(capsule, came_from), lengthwise(capsule, disc.position));
  let slack = disc.radius >> 2;
  return any(along + slack >= vec2i(0)) && any(along - slack <= vec2i(capsule.length));
}

fn hold_back(given: Disc, start: vec2i) -> Disc {
  var disc = given;
  let came_from = disc.position - nearest(disc.position - start);
  var capsule = first_capsule(disc.position);
  if (capsule.radius < 0) { return disc; }
  while (!crosses(capsule, came_from, disc)) {
    if (capsule.next == 0) { return disc; }
    capsule = capsules[capsule.next];
  }
  let normal = turned(vec2i(0, side_of(capsule, came_from) * ONE), capsule.heading);
  let closing = -component(disc.velocity, normal);
  disc.position = start;
  if (closing <= 0) { return disc; }
  return apply_impulse(disc, closing + scale(closing, params.restitution), normal);
}
