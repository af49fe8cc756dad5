// The twin of src/physics/surfaces/walls.ts.
import package::lib::buffers::params;
import package::lib::{arithmetic::{ONE, direction, geometric_mean, limit_speed, mass_root, minus_log2, muldiv, scale, shorter},
  discs::Disc, hits::{WALL, note_hit}, pull::pull_against, random::{draw, redraw}, structs::Surface, sums::{energy_gain, momentum_of},
  tally::{DEEP_CONTACTS, LEFT_HEAT, LEFT_IMPULSE, LEFT_SHEAR, WALL_COLLISIONS, add_up, count_up}, variants::{HEATED, HITS, PISTONS}};
import package::contacts::hard::{response::{Response, rebound, respond_to_fixed}, sag::{resting_speed, sag_of},
  trace::{ROUNDING, carried_by, closing_at_touch, fraction_of, is_brisk}};
import package::step::schedule::now;

const TWO_LN_2 = 363409;
const FIRST_WALL = 16777216u;

fn rayleigh(thermal_speed: i32, bits: u32) -> i32 {
  return scale(8 * thermal_speed, geometric_mean(minus_log2(bits | 1), TWO_LN_2));
}

fn gaussian(thermal_speed: i32, first_bits: u32) -> i32 {
  var bits = first_bits;
  var heading = vec2i(0, 1);
  for (var tries = 0; tries < 16; tries++) {
    bits = redraw(bits);
    let point = 2 * vec2i(vec2u(bits & 0xffff, bits >> 16)) - 0xffff;
    if (shorter(point, 0xffff)) { heading = point; break; }
  }
  return scale(rayleigh(thermal_speed, first_bits), direction(heading).unit.x);
}

// The speed with which a disc leaves a heated face, and its speed along it.
fn emission(disc: Disc, face: Surface, number: u32) -> vec2i {
  let thermal_speed = muldiv(face.thermal_speed, params.lightest_root, mass_root(disc.mass));
  let bits = draw(now().key, disc.priority, FIRST_WALL + number);
  return vec2i(rayleigh(thermal_speed, bits), gaussian(thermal_speed, redraw(bits)));
}

fn tally_wall(mass: i32, side: u32, inward: i32, impulse: i32, along: i32, shear: i32) {
  add_up(LEFT_IMPULSE + side, momentum_of(mass, impulse));
  add_up(LEFT_HEAT + side, energy_gain(mass, inward, impulse));
  if (shear == 0) { return; }
  add_up(LEFT_SHEAR + side, momentum_of(mass, -shear));
  add_up(LEFT_HEAT + side, energy_gain(mass, along, shear));
}

fn count_wall_hit(disc: Disc, side: u32, impulse: i32) {
  count_up(WALL_COLLISIONS, 1);
  if (!HITS) { return; }
  var at = disc.position;
  at[side / 2] = select(now().low, now().high, (side & 1) == 1)[side / 2];
  note_hit(WALL, disc, disc, side, at, abs(impulse));
}

fn limit_one(speed: i32) -> i32 { return limit_speed(vec2i(speed)).x; }

struct WallContact { side: u32, inward: i32, overlap: i32, closing: i32, wall_speed: i32, pull_back: i32, lag: i32 }

fn wall_contact(disc: Disc, axis: u32) -> WallContact {
  let tick = now();
  let position = disc.position[axis];
  let is_low = position < ((tick.low[axis] + tick.high[axis]) >> 1);
  let touching = select(tick.high[axis] - disc.radius, tick.low[axis] + disc.radius, is_low);
  let overlap = select(position - touching, touching - position, is_low);
  let side = 2 * axis + u32(!is_low);
  if (overlap <= 0 || params.walls[side].open != 0) { return WallContact(); }

  let inward = select(-1, 1, is_low);
  let speed = disc.velocity[axis];
  let closing = select(speed - tick.high_velocity[axis], tick.low_velocity[axis] - speed, is_low);
  let pull_back = pull_against(disc, overlap, inward * select(vec2i(ONE, 0), vec2i(0, ONE), axis == 1));
  var lag = 0;
  if (is_brisk(closing, resting_speed(sag_of(disc, params.walls[side].surface)), pull_back)) {
    let deepest = scale(closing, params.look_back);
    if (overlap <= deepest + ROUNDING) { lag = fraction_of(overlap, deepest); }
  }
  return WallContact(side, inward, overlap, closing, closing + inward * speed, pull_back, lag);
}

fn meet_wall(given: Disc, axis: u32, late_pull: vec2i) -> Disc {
  var disc = given;
  let contact = wall_contact(disc, axis);
  if (contact.overlap <= 0) { return disc; }

  let side = contact.side;
  let inward = contact.inward;
  let wall = params.walls[side].surface;
  let late = -inward * late_pull[axis];
  let is_traced = contact.lag > 0;
  let arriving = select(contact.closing, closing_at_touch(contact.closing, contact.lag, late, contact.pull_back), is_traced);
  var response = Response();
  response.impulse = rebound(wall, arriving);
  if (!is_traced) { response = respond_to_fixed(disc, wall, contact.overlap, contact.closing, contact.closing, late, contact.pull_back); }
  if (response.old > (disc.radius >> 3)) { count_up(DEEP_CONTACTS, 1); }
  if (HEATED && wall.heated != 0 && contact.closing > 0) {
    let leaving = emission(disc, wall, side);
    disc.velocity[1 - axis] = limit_one(leaving.y + params.walls[side].slide);
    response.impulse = arriving + leaving.x;
    response.push = contact.overlap + (scale(leaving.x, params.dt) >> 1);
  }
  disc.position[axis] += inward * select(response.push, carried_by(response.impulse, contact.lag), is_traced);
  if (PISTONS && params.walls[side].mass > 0) {
    let own = disc.mass >> params.walls[side].mass_shift;
    response.impulse -= muldiv(response.impulse, own, params.walls[side].mass + own);
  }
  disc.velocity[axis] = limit_one(disc.velocity[axis] + inward * response.impulse);

  if (response.impulse != 0) {
    let along = given.velocity[1 - axis];
    let shear = select(0, disc.velocity[1 - axis] - along, HEATED);
    tally_wall(disc.mass, side, 2 * (contact.wall_speed - arriving) + response.impulse, response.impulse, 2 * along + shear, shear);
    if (response.impulse > 0) { count_wall_hit(disc, side, response.impulse); }
  }
  return disc;
}
