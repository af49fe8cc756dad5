// The sums of src/core/tally.ts. Each is kept in many copies, so that neighbouring invocations
// add to neighbouring words rather than queue for one. After the sums come the records of hits.wgsl, the claims
// of reactions.wgsl, and then three sums for each obstacle.
import package::lib::{arithmetic::magnitude, buffers::{params, tally}, sums::{add_count, add_wide, energy_gain, energy_of, momentum_of}};

const CHECKS = 0u;
const CONTACTS = 1u;
const COLLISIONS = 2u;
const WALL_COLLISIONS = 3u;
const REBUILDS = 4u;
const DEEP_CONTACTS = 5u;
const FAST_MOVES = 6u;
const CLAMPED_MOVES = 7u;
const VIRIAL = 8u;
const LEFT_IMPULSE = 9u;
const RIGHT_IMPULSE = 10u;
const BOTTOM_IMPULSE = 11u;
const TOP_IMPULSE = 12u;
const ENERGY = 13u;
const MOMENTUM_X = 14u;
const MOMENTUM_Y = 15u;
const HASH_LOW = 16u;
const HASH_HIGH = 17u;
const CRUSHED = 18u;
const LEFT_SHEAR = 19u;
const RIGHT_SHEAR = 20u;
const BOTTOM_SHEAR = 21u;
const TOP_SHEAR = 22u;
const LEFT_HEAT = 23u;
const RIGHT_HEAT = 24u;
const BOTTOM_HEAT = 25u;
const TOP_HEAT = 26u;
const REMOVED = 27u;
const MASS = 28u;
const SQUARED_RADII = 29u;
const MOMENT_X = 30u;
const MOMENT_Y = 31u;
const COUNT = 32u;
const FORGOTTEN = 33u;
const PINNED_DISCS = 34u;
const PAIRS_HELD = 35u;
const SPIN_ENERGY = 36u;
const CROSS_X = 37u;
const CROSS_Y = 38u;
const RANGED_VIRIAL = 39u;
const SUM_COUNT = 40u;

var<private> copy_number = 0u;
fn choose_copy(number: u32) { copy_number = number & (params.tally_copies - 1); }

fn count_up(sum: u32, value: u32) { add_count(4 * sum * params.tally_copies + copy_number, params.tally_copies, value); }
fn add_up(sum: u32, value: vec4u) { add_wide(4 * sum * params.tally_copies + copy_number, params.tally_copies, value); }

fn obstacle_word(obstacle: u32, sum: u32) -> u32 { return params.impulses_word + 12 * obstacle + 4 * sum; }

// The obstacle takes the angular momentum of this mass at this speed, on this arm.
fn turn_obstacle(obstacle: u32, mass: i32, speed: i32, arm: i32) { add_wide(obstacle_word(obstacle, 2), 1, energy_gain(mass, arm, speed)); }

// It takes the momentum of this mass at this velocity, which acts at `arm` from its pivot.
fn push_obstacle(obstacle: u32, mass: i32, velocity: vec2i, arm: vec2i) {
  for (var axis = 0u; axis < 2; axis++) {
    add_wide(obstacle_word(obstacle, axis), 1, momentum_of(mass, velocity[axis]));
    turn_obstacle(obstacle, mass, vec2i(-velocity.x, velocity.y)[axis], arm[1 - axis]);
  }
}

fn add_motion(mass: i32, velocity: vec2i) {
  count_up(COUNT, 1);
  count_up(MASS, u32(mass));
  add_up(ENERGY, energy_of(mass, velocity));
  add_up(MOMENTUM_X, momentum_of(mass, velocity.x));
  add_up(MOMENTUM_Y, momentum_of(mass, velocity.y));
}

fn note_speed(velocity: vec2i) {
  let speed = u32(magnitude(velocity));
  if (speed > atomicLoad(&tally.fastest)) { atomicMax(&tally.fastest, speed); }
}
