// The twin of src/model/walls.ts.
import package::lib::{arithmetic::{ONE, direction, geometric_mean, limit_speed, minus_log2, muldiv, scale, shorter},
  buffers::params, discs::Disc, random::{draw, redraw}, response::respond, schedule::now, sums::momentum_of,
  tally::{LEFT_IMPULSE, WALL_COLLISIONS, add_up, count_up}, variants::HEATED};

const CLIMB = 8;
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

fn limit_one(speed: i32) -> i32 { return limit_speed(vec2i(speed)).x; }

fn meet_wall(given: Disc, axis: u32) -> Disc {
  var disc = given;
  let tick = now();
  var position = disc.position[axis];
  let is_low = position < ((tick.low[axis] + tick.high[axis]) >> 1);
  let inward = select(-1, 1, is_low);
  let touching = select(tick.high[axis] - disc.radius, tick.low[axis] + disc.radius, is_low);
  let overlap = select(position - touching, touching - position, is_low);
  if (overlap <= 0) { return disc; }

  var speed = disc.velocity[axis];
  let side = 2 * axis + u32(!is_low);
  let wall = params.walls[side];
  let gravity = tick.gravity[axis];
  let closing = select(speed - tick.high_velocity[axis], tick.low_velocity[axis] - speed, is_low);
  var response = respond(wall.restitution, wall.resting_speed, overlap, closing);
  var flies = false;
  if (HEATED && wall.heated != 0 && closing > 0) {
    let thermal_speed = muldiv(wall.thermal_speed, params.lightest_root, geometric_mean(disc.mass, ONE));
    let bits = draw(tick.key, disc.priority, FIRST_WALL + side);
    let leaving = rayleigh(thermal_speed, bits);
    disc.velocity[1 - axis] = gaussian(thermal_speed, redraw(bits));
    response.impulse = closing + leaving;
    response.push = overlap + (scale(leaving, params.dt) >> 1);
  } else if (gravity != 0 && !response.resting) {
    flies = true;
    response.push = scale(response.impulse, params.dt) >> 1;
  }
  position += inward * response.push;
  speed = limit_one(speed + inward * response.impulse);
  for (var n = 0; flies && n < CLIMB; n++) {
    if (inward * (touching - position) <= 0 || inward * (speed + gravity) <= 0) { break; }
    speed = limit_one(speed + gravity);
    position += scale(speed, params.dt);
  }
  disc.position[axis] = position;
  disc.velocity[axis] = speed;

  if (response.impulse != 0) {
    count_up(WALL_COLLISIONS, 1);
    add_up(LEFT_IMPULSE + side, momentum_of(disc.mass, response.impulse));
  }
  return disc;
}
