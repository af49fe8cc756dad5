// The twin of src/physics/soft/surfaces.ts. It keeps no list of places, but looks for them anew for each surface.
import package::lib::buffers::{capsules, movers, params};
import package::lib::{arithmetic::{ONE, component, crosswise, direction, not_negative, scale}, box::place,
  discs::{Disc, spin_of}, drift::dithered, tally::{CRUSHED, DEEP_CONTACTS, count_up, push_obstacle, turn_obstacle},
  variants::{COHESION, MOVERS, OBSTACLES, WALLS}};
import package::contacts::hard::{response::rebound, trace::fraction_of};
import package::contacts::soft::{contact::{Forces, Meeting, along_axes, forces_of, shared_out},
  springs::{NO_ENTRY, find_surface, surface_key, take_spring}};
import package::forces::{adding::cohesion_at, kicks::change_by_force};
import package::step::schedule::now;
import package::surfaces::{movers::{came_from, carry_along, first_mover, is_mover, touch_mover},
  obstacles::{NO_CAPSULE, Touch, count_obstacle_hit, first_entry, hold_back, lengthwise, next_entry, no_touch, passes, sideways, surface_of, touch_on},
  walls::{count_wall_hit, tally_wall}};

const MOST_SURFACES = 6u;
const END_ROUNDING = 4;
const OBSTACLE = 4u;

struct Place { touch: Touch, side: u32, overlap: i32, velocity: vec2i, spin: i32 }

// Of the disc at hand.
var<private> kicks: vec3u;
// The normal and the depth of each surface that it has met.
var<private> met: array<vec3i, MOST_SURFACES>;
var<private> met_count: u32;
// Of the places that belong to none of those.
var<private> deepest: Place;
var<private> places_left: u32;

fn lasting_gap(radius: i32) -> i32 { return 4 + (radius >> 10); }
fn cohesion_range() -> i32 { return select(0, params.cohesion_range, COHESION); }

fn depth_of(at: Place) -> i32 { return at.overlap - select(0, END_ROUNDING, at.touch.at_end); }

fn is_one_surface(cosine: i32, by: i32, radius: i32) -> bool {
  return cosine > ONE / 2 && ((scale(radius, ONE - cosine) - (radius >> 5)) >> 1) <= by;
}

fn add_place(disc: Disc, at: Place) {
  for (var k = 0u; k < met_count; k++) {
    if (is_one_surface(component(at.touch.normal, met[k].xy), met[k].z - depth_of(at), disc.radius)) { return; }
  }
  if (places_left == 0 || depth_of(at) > depth_of(deepest)) { deepest = at; }
  places_left++;
}

fn find_wall(disc: Disc, side: u32) {
  let axis = side / 2;
  let is_high = (side & 1) == 1;
  let overlap = disc.radius - select(disc.position - now().low, now().high - disc.position, is_high)[axis];
  if (overlap + cohesion_range() <= 0 || params.walls[side].open != 0 || params.period[axis] != 0) { return; }
  var at = Place(no_touch(), side, overlap, vec2i(params.walls[side].slide), 0);
  at.touch.normal[axis] = select(ONE, -ONE, is_high);
  at.velocity[axis] = select(now().low_velocity, now().high_velocity, is_high)[axis];
  add_place(disc, at);
}

fn find_fixed(disc: Disc) {
  for (var entry = first_entry(disc.position); entry != NO_CAPSULE; entry = next_entry(entry)) {
    let capsule = capsules[entry];
    let along = lengthwise(capsule, disc.position);
    let end = clamp(along, 0, capsule.length);
    let outward = direction(vec2i(along - end, sideways(capsule, disc.position)));
    let overlap = capsule.radius + disc.radius - outward.length;
    if (overlap + lasting_gap(disc.radius) + cohesion_range() <= 0 || passes(disc, capsule.owner)) { continue; }
    add_place(disc, Place(touch_on(capsule, entry, end, outward.unit), OBSTACLE, overlap, vec2i(0), 0));
  }
}

fn find_movers(disc: Disc, origin: vec2i) {
  var larger = disc;
  larger.radius += cohesion_range();
  for (var entry = first_mover(); is_mover(entry); entry++) {
    let found = touch_mover(larger, entry, origin);
    if (found.overlap <= 0) { continue; }
    let spin = scale(movers[entry].turn, fraction_of(disc.radius, movers[entry].span));
    add_place(disc, Place(found.touch, OBSTACLE, found.overlap - cohesion_range(), found.velocity, spin));
  }
}

fn press(disc: Disc, at: Place, rank: u32) {
  let normal = at.touch.normal;
  let key = surface_key(normal, rank);
  let found = find_surface(disc, key);
  let touches = at.overlap + select(lasting_gap(disc.radius), 0, found == NO_ENTRY) > 0;
  let is_obstacle = (OBSTACLES || MOVERS) && at.side == OBSTACLE;
  var surface = params.walls[at.side & 3].surface;
  if (is_obstacle) { surface = surface_of(at.touch.owner); }
  if (!touches && surface.cohesion == 0) { return; }
  let velocity = at.velocity - disc.velocity;
  let closing = component(velocity, normal);
  let meeting = Meeting(at.overlap, closing, crosswise(velocity, normal) + spin_of(disc), spin_of(disc) - at.spin);
  var forces = Forces();
  var is_new = false;
  if (touches) {
    let spring = take_spring(disc, found, key, true);
    forces = forces_of(surface, meeting, spring);
    is_new = spring.is_new;
  }

  var parts = shared_out(vec3i(forces.normal, forces.tangential, forces.brake), params.soft.share);
  if (COHESION && surface.cohesion > 0) { parts.x -= change_by_force(cohesion_at(surface, -at.overlap), disc.mass, params.late); }
  if (surface.kick > 0 && touches) {
    let is_due = select(at.overlap + scale(closing, params.dt) <= 0, scale(closing, surface.restitution) < surface.kick, is_new);
    if (is_due) { parts.x += not_negative(closing + surface.kick - parts.x); }
  }
  let change = along_axes(parts.xy, normal);
  kicks += bitcast<vec3u>(vec3i(change, -2 * (parts.y + parts.z)));

  if (forces.is_loaded && at.overlap > (disc.radius >> 3)) { count_up(DEEP_CONTACTS, 1); }
  let hit = rebound(surface, not_negative(closing));
  if (is_obstacle) {
    push_obstacle(at.touch.owner >> 8, disc.mass, -change, at.touch.arm);
    turn_obstacle(at.touch.owner >> 8, disc.mass, parts.z, disc.radius);
    if (forces.is_loaded && at.overlap > (disc.radius >> 2)) { count_up(CRUSHED, 1); }
    if (is_new) { count_obstacle_hit(disc, at.touch, hit); }
  } else {
    tally_wall(disc.mass, at.side, 2 * component(at.velocity, normal), parts.x, 2 * params.walls[at.side].slide, change[1 - at.side / 2]);
    if (is_new) { count_wall_hit(disc, at.side, hit); }
  }
}

// Adds to `kicks`. The disc changes only if it has crossed an obstacle.
fn touch_surfaces(given: Disc) -> Disc {
  var disc = given;
  let start = place(disc.position - dithered(disc.velocity, vec2i(params.dt)));
  if (OBSTACLES) { disc = hold_back(disc, start); }
  if (MOVERS) { disc.position = carry_along(disc, start); }
  for (met_count = 0; met_count < MOST_SURFACES; met_count++) {
    places_left = 0;
    if (MOVERS) { find_movers(disc, came_from(disc, start)); }
    if (OBSTACLES) { find_fixed(disc); }
    for (var side = 0u; WALLS && side < 4; side++) { find_wall(disc, side); }
    if (places_left > 0) { press(disc, deepest, met_count); }
    if (places_left <= 1) { break; }
    met[met_count] = vec3i(deepest.touch.normal, depth_of(deepest));
  }
  return disc;
}
