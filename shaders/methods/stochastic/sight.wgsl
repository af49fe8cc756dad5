// The twin of src/physics/stochastic/sight.ts.
import package::lib::buffers::{capsules, movers, params};
import package::lib::{arithmetic::{component, crosswise, direction, magnitude}, discs::Disc, structs::Capsule,
  variants::{MOVERS, OBSTACLES}};
import package::surfaces::{movers::{first_mover, is_mover, meets_zone, seen_from}, obstacles::{NO_CAPSULE, first_entry, next_entry}};

// How far a point lies beyond a stretch from 0 to `length`.
fn beyond(at: i32, length: i32) -> i32 { return select(select(0, at - length, at > length), at, at < 0); }

fn meets_capsule(length: i32, radius: i32, seal: i32, eye: vec2i, point: vec2i) -> bool {
  let reach = vec2i(radius + seal);
  let far = vec2i(length, 0) + reach;
  if (any(((eye > far) & (point > far)) | ((eye < -reach) & (point < -reach)))) { return false; }
  if (magnitude(vec2i(beyond(point.x, length), point.y)) < radius) { return true; }
  let back = direction(eye - point);
  var ends_to_the_left = 0;
  for (var end = 0; end < 2; end++) {
    let from_end = eye - vec2i(end * length, 0);
    let aside = crosswise(from_end, back.unit);
    if (magnitude(vec2i(beyond(component(from_end, back.unit), back.length), aside)) < reach.x) { return true; }
    ends_to_the_left += i32(aside < 0);
  }
  return ends_to_the_left == 1 && (eye.y ^ point.y) < 0;
}

fn hides_point(capsule: Capsule, hollow: bool, disc: Disc, at: vec2i) -> bool {
  let eye = seen_from(capsule.start, capsule.heading, disc.position);
  let point = seen_from(capsule.start, capsule.heading, at);
  if (hollow && magnitude(eye) < capsule.radius) { return magnitude(point) >= capsule.radius; }
  return meets_capsule(capsule.length, capsule.radius, 1 + (disc.radius >> 2), eye, point);
}

fn is_hidden(disc: Disc, at: vec2i) -> bool {
  if (MOVERS) {
    for (var entry = first_mover(); is_mover(entry); entry++) {
      if (!meets_zone(movers[entry].zone, disc.position, at, 0)) { continue; }
      if (hides_point(movers[entry].capsule, movers[entry].hollow != 0, disc, at)) { return true; }
    }
  }
  if (!OBSTACLES) { return false; }
  let first = min(vec2u(disc.position), vec2u(at)) / params.map_cell_size;
  let last = max(vec2u(disc.position), vec2u(at)) / params.map_cell_size;
  for (var row = first.y; row <= last.y; row++) {
    for (var column = first.x; column <= last.x; column++) {
      let corner = vec2i(vec2u(column, row) * params.map_cell_size);
      for (var entry = first_entry(corner); entry != NO_CAPSULE; entry = next_entry(entry)) {
        if (hides_point(capsules[entry], false, disc, at)) { return true; }
      }
    }
  }
  return false;
}
