// The twin of src/physics/soft/surfaces.ts.
import package::lib::buffers::{capsules, movers, params};
import package::lib::{arithmetic::{ONE, component, crosswise, direction, not_negative, scale, turned}, box::place,
  discs::{Disc, spin_of}, drift::dithered, structs::Surface, tally::{CRUSHED, DEEP_CONTACTS, count_up, push_obstacle},
  variants::{MOVERS, OBSTACLES}};
import package::contacts::hard::{response::rebound, trace::fraction_of};
import package::contacts::soft::{contact::{Meeting, forces_of, kick_of}, springs::recall};
import package::step::schedule::now;
import package::surfaces::{movers::{MoverTouch, came_from, carry_along, first_mover, is_mover, touch_mover},
  obstacles::{NO_CAPSULE, count_obstacle_hit, first_entry, hides, hold_back, lengthwise, next_entry, no_touch, sideways, surface_of, touch_on},
  walls::{count_wall_hit, tally_wall}};

const NEXT_TOUCH = 1048576u;

var<private> kicks: vec3u; // of the disc at hand

struct Place { overlap: i32, normal: vec2i, velocity: vec2i, spin: i32 }
// `hit` is negative unless the contact is new.
struct Pressed { change: vec2i, hit: i32 }

fn press(disc: Disc, surface: Surface, key: u32, at: Place) -> Pressed {
  let velocity = at.velocity - disc.velocity;
  let closing = component(velocity, at.normal);
  let spring = recall(disc, key, true);
  let meeting = Meeting(at.overlap, closing, crosswise(velocity, at.normal) + spin_of(disc), spin_of(disc) - at.spin);
  let forces = forces_of(surface, meeting, spring);
  let kick = kick_of(turned(vec2i(forces.normal, forces.tangential), at.normal), forces.tangential + forces.brake, params.soft.share);
  kicks += bitcast<vec3u>(kick);
  if (at.overlap > (disc.radius >> 3)) { count_up(DEEP_CONTACTS, 1); }
  return Pressed(kick.xy, select(-1, rebound(surface, not_negative(closing)), spring.is_new));
}

fn press_wall(disc: Disc, side: u32) {
  let axis = side / 2;
  let is_high = (side & 1) == 1;
  let wall = params.walls[side];
  let overlap = disc.radius - select(disc.position - now().low, now().high - disc.position, is_high)[axis];
  if (overlap <= 0 || wall.open != 0 || params.period[axis] != 0) { return; }
  let inward = select(1, -1, is_high);
  var at = Place(overlap, vec2i(0), vec2i(wall.slide), 0);
  at.normal[axis] = inward * ONE;
  at.velocity[axis] = select(now().low_velocity, now().high_velocity, is_high)[axis];
  let pressed = press(disc, wall.surface, side, at);
  tally_wall(disc.mass, side, 2 * inward * at.velocity[axis], inward * pressed.change[axis], 2 * wall.slide, pressed.change[1 - axis]);
  if (pressed.hit >= 0) { count_wall_hit(disc, side, pressed.hit); }
}

fn press_obstacle(disc: Disc, found: MoverTouch, spin: i32, before: u32) -> u32 {
  let owner = found.touch.owner;
  let number = 4 + (owner >> 8);
  let key = select(number, before + NEXT_TOUCH, before % NEXT_TOUCH == number);
  let pressed = press(disc, surface_of(owner), key, Place(found.overlap, found.touch.normal, found.velocity, spin));
  push_obstacle(owner >> 8, disc.mass, -pressed.change);
  if (found.overlap > (disc.radius >> 2)) { count_up(CRUSHED, 1); }
  if (pressed.hit >= 0) { count_obstacle_hit(disc, found.touch, pressed.hit); }
  return key;
}

fn touch_fixed(disc: Disc, entry: u32) -> MoverTouch {
  let capsule = capsules[entry];
  let along = lengthwise(capsule, disc.position);
  let end = clamp(along, 0, capsule.length);
  let outward = direction(vec2i(along - end, sideways(capsule, disc.position)));
  return MoverTouch(touch_on(capsule, entry, end, outward.unit), capsule.radius + disc.radius - outward.length, vec2i(0));
}

// In both of these, the first pass finds the deepest touch, and the second presses.
fn press_fixed(disc: Disc) {
  var support = MoverTouch(no_touch(), 0, vec2i(0));
  var key = 0u;
  for (var presses = 0; presses < 1 + i32(support.overlap > 0); presses++) {
    for (var entry = first_entry(disc.position); entry != NO_CAPSULE; entry = next_entry(entry)) {
      let found = touch_fixed(disc, entry);
      if (presses == 0 && found.overlap > support.overlap) { support = found; }
      if (presses == 1 && found.overlap > 0 && !hides(support.touch, found.touch, disc.radius)) { key = press_obstacle(disc, found, 0, key); }
    }
  }
}

fn press_movers(disc: Disc, origin: vec2i) {
  var support = MoverTouch(no_touch(), 0, vec2i(0));
  var key = 0u;
  for (var presses = 0; presses < 1 + i32(support.overlap > 0); presses++) {
    for (var entry = first_mover(); is_mover(entry); entry++) {
      let found = touch_mover(disc, entry, origin);
      if (presses == 0 && found.overlap > support.overlap) { support = found; }
      if (presses == 1 && found.overlap > 0 && !hides(support.touch, found.touch, disc.radius)) {
        key = press_obstacle(disc, found, scale(movers[entry].turn, fraction_of(disc.radius, movers[entry].span)), key);
      }
    }
  }
}

// Adds to `kicks`. The disc changes only if it has crossed an obstacle.
fn touch_surfaces(given: Disc) -> Disc {
  var disc = given;
  let start = place(disc.position - dithered(disc.velocity, vec2i(params.dt)));
  if (OBSTACLES) { disc = hold_back(disc, start); }
  if (MOVERS) {
    disc.position = carry_along(disc, start);
    press_movers(disc, came_from(disc, start));
  }
  if (OBSTACLES) { press_fixed(disc); }
  for (var side = 0u; side < 4; side++) { press_wall(disc, side); }
  return disc;
}
