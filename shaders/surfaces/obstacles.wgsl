// The twin of src/physics/surfaces/obstacles.ts.
import package::lib::buffers::{capsules, params};
import package::lib::{arithmetic::{Direction, ONE, component, crosswise, direction, not_negative, scale, scale_vector, turned},
  box::{nearest, wrap}, discs::{Disc, type_of}, hits::{OBSTACLE, note_hit}, pull::pull_against, structs::{Capsule, Surface},
  tally::{CRUSHED, WALL_COLLISIONS, count_up, push_obstacle}, variants::{HEATED, HITS, PASSES}};
import package::contacts::hard::response::{apply_impulse, push_along, rebound, respond_to_fixed};
import package::surfaces::walls::emission;

const NO_CAPSULE = 0xffffffffu;
const MOST_PARTS = 64u;

// The entries of `capsules` that are near a place: start with `first_entry`, and go on until NO_CAPSULE.
fn first_entry(at: vec2i) -> u32 {
  let cell = vec2u(at) / params.map_cell_size;
  let entry = cell.y * params.map_columns + cell.x;
  return select(entry, NO_CAPSULE, capsules[entry].radius < 0);
}
fn next_entry(entry: u32) -> u32 { return select(capsules[entry].next, NO_CAPSULE, capsules[entry].next == 0); }

fn lengthwise(capsule: Capsule, at: vec2i) -> i32 { return component(at - capsule.start, capsule.heading); }
fn sideways(capsule: Capsule, at: vec2i) -> i32 { return crosswise(at - capsule.start, capsule.heading); }
fn side_of(capsule: Capsule, at: vec2i) -> i32 { return select(1, -1, sideways(capsule, at) < 0); }

fn surface_of(owner: u32) -> Surface { return params.surfaces[owner & 255]; }

fn passes(disc: Disc, owner: u32) -> bool {
  return PASSES && type_of(disc) < 32 && ((surface_of(owner).passes >> (type_of(disc) & 31)) & 1) == 1;
}

// From an obstacle's pivot, which may be so far out that this wraps.
fn arm_to(point: vec2i, capsule: Capsule) -> vec2i { return bitcast<vec2i>(bitcast<vec2u>(point) - bitcast<vec2u>(capsule.pivot)); }

struct Touch { entry: u32, owner: u32, at_end: bool, normal: vec2i, point: vec2i, arm: vec2i }
fn no_touch() -> Touch { return Touch(NO_CAPSULE, 0, false, vec2i(0), vec2i(0), vec2i(0)); }

fn touch_on(capsule: Capsule, entry: u32, along: i32, outward: vec2i) -> Touch {
  let normal = turned(outward, capsule.heading);
  let point = capsule.start + scale_vector(along, capsule.heading) + scale_vector(capsule.radius, normal);
  return Touch(entry, capsule.owner, outward.x != 0 || capsule.length == 0, normal, point, arm_to(point, capsule));
}

fn towards(touch: Touch, v: vec2i) -> i32 { return component(v, -touch.normal); }

fn hides(support: Touch, other: Touch, disc_radius: i32) -> bool {
  if (support.entry == NO_CAPSULE || support.entry == other.entry || !other.at_end) { return false; }
  return component(other.point - support.point, support.normal) <= 2 + (disc_radius >> 10);
}

struct Bounce { push: i32, impulse: i32, closing: i32, overlap: i32, sliding: i32 }

fn recoil(before: Disc, owner: u32, normal: vec2i, arm: vec2i, impulse: i32, shear: i32) -> Disc {
  var disc = apply_impulse(before, impulse, normal);
  if (shear != 0) { disc = apply_impulse(disc, shear, vec2i(-normal.y, normal.x)); }
  push_obstacle(owner >> 8, disc.mass, before.velocity - disc.velocity, arm);
  return disc;
}

fn count_obstacle_hit(disc: Disc, touch: Touch, impulse: i32) {
  count_up(WALL_COLLISIONS, 1);
  if (HITS) { note_hit(OBSTACLE, disc, disc, touch.owner >> 8, touch.point, impulse); }
}

fn bounce_off(disc: Disc, touch: Touch, given: Bounce) -> Disc {
  var bounce = given;
  var shear = 0;
  if (HEATED && surface_of(touch.owner).heated != 0 && bounce.closing > 0) {
    let leaving = emission(disc, surface_of(touch.owner), 4 + (touch.owner >> 8));
    bounce.impulse = bounce.closing + leaving.x;
    bounce.push = bounce.overlap + (scale(leaving.x, params.dt) >> 1);
    shear = bounce.sliding + leaving.y - crosswise(disc.velocity, touch.normal);
  }
  let kick = surface_of(touch.owner).kick;
  if (kick > 0 && bounce.closing > 0) { bounce.impulse += not_negative(bounce.closing + kick - bounce.impulse); }
  if (bounce.impulse > 0) { count_obstacle_hit(disc, touch, bounce.impulse); }
  let pushed = push_along(disc, min(bounce.push, min(params.size.x, params.size.y) >> 1), touch.normal);
  return recoil(pushed, touch.owner, touch.normal, touch.arm, bounce.impulse, shear);
}

fn meet_capsule(disc: Disc, entry: u32, came_from: vec2i, support: Touch, late: vec2i) -> Disc {
  let capsule = capsules[entry];
  if (passes(disc, capsule.owner)) { return disc; }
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
  let touch = touch_on(capsule, entry, along - beyond, outward.unit);
  if (hides(support, touch, disc.radius)) { return disc; }

  let closing = towards(touch, disc.velocity);
  let surface = surface_of(capsule.owner);
  let pull_back = pull_against(disc, overlap, touch.normal);
  let response = respond_to_fixed(disc, surface, overlap, closing, closing, towards(touch, late), pull_back);
  if (response.old > (disc.radius >> 2)) { count_up(CRUSHED, 1); }
  return bounce_off(disc, touch, Bounce(response.push, response.impulse, closing, overlap, 0));
}

fn meet_obstacles(given: Disc, moved: vec2i, support: Touch, late: vec2i) -> Disc {
  var disc = given;
  for (var entry = first_entry(given.position); entry != NO_CAPSULE; entry = next_entry(entry)) {
    disc = meet_capsule(disc, entry, given.position - moved, support, late);
  }
  return disc;
}

fn crosses(capsule: Capsule, came_from: vec2i, at: vec2i, radius: i32) -> bool {
  if (capsule.length == 0 || side_of(capsule, came_from) == side_of(capsule, at)) { return false; }
  let along = vec2(lengthwise(capsule, came_from), lengthwise(capsule, at));
  let slack = radius >> 2;
  return any(along + slack >= vec2i(0)) && any(along - slack <= vec2i(capsule.length));
}

fn hold_back(given: Disc, start: vec2i) -> Disc {
  var disc = given;
  let moved = nearest(disc.position - start);
  let size = vec2u(abs(moved));
  let parts = min(1 + (size.x + size.y) / params.map_margin, MOST_PARTS);
  let stride = select(vec2i(size / parts), -vec2i(size / parts), moved < vec2i(0));
  for (var part = 0; part < i32(parts); part++) {
    let at = wrap(disc.position - part * stride);
    let end = at + part * stride;
    for (var entry = first_entry(at); entry != NO_CAPSULE; entry = next_entry(entry)) {
      let capsule = capsules[entry];
      if (!crosses(capsule, end - moved, end, disc.radius) || passes(disc, capsule.owner)) { continue; }
      let normal = turned(vec2i(0, side_of(capsule, end - moved) * ONE), capsule.heading);
      disc.position = start;
      let impulse = rebound(surface_of(capsule.owner), not_negative(component(disc.velocity, -normal)));
      return recoil(disc, capsule.owner, normal, arm_to(end, capsule), impulse, 0);
    }
  }
  return disc;
}
