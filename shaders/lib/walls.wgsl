// The twin of src/model/walls.ts. It works on the `mover` of drift.wgsl.
#include "response.wgsl"
#include "thermal.wgsl"

override HEATED = false; // whether any wall is: its code would cost every other scene registers
const CLIMB = 8;
const FIRST_WALL_ID = 16777216u;

fn limit_one(speed: i32) -> i32 { return limit_speed(vec2i(speed)).x; }

fn meet_wall(axis: u32) {
  let tick = now();
  var position = mover.at[axis];
  let is_low = position < ((tick.low[axis] + tick.high[axis]) >> 1);
  let inward = select(-1, 1, is_low);
  let touching = select(tick.high[axis] - mover.radius, tick.low[axis] + mover.radius, is_low);
  let overlap = select(position - touching, touching - position, is_low);
  if (overlap <= 0) { return; }

  var speed = velocity[axis];
  let side = 2 * axis + u32(!is_low);
  let wall = params.walls[side];
  let gravity = tick.gravity[axis];
  let mass = traits[mover.rank].mass;
  let closing = select(speed - tick.high_velocity[axis], tick.low_velocity[axis] - speed, is_low);
  var response = respond(wall.restitution, wall.resting_speed, overlap, closing);
  var flies = false;
  if (HEATED && wall.heated != 0 && closing > 0) {
    let thermal_speed = muldiv(wall.thermal_speed, params.lightest_root, geometric_mean(mass, ONE));
    let bits = draw(tick.key, mover.rank, FIRST_WALL_ID + side);
    let leaving = rayleigh(thermal_speed, bits);
    velocity[1 - axis] = gaussian(thermal_speed, redraw(bits));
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
  mover.at[axis] = position;
  velocity[axis] = speed;

  if (response.impulse == 0) { return; }
  count_up(WALL_COLLISIONS, 1);
  add_up(LEFT_IMPULSE + side, momentum_of(mass, response.impulse));
}
