// The sums of src/model/tally.ts. Each is kept in many stripes, so that neighbouring invocations
// add to neighbouring words rather than queue for one. After the sums comes, by index, the stamp of each
// disc's last collision, which is for display only.
import package::lib::{arithmetic::magnitude, buffers::{params, tally}, schedule::now,
  sums::{add_count, add_wide, energy_of, momentum_of}};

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
const SUM_COUNT = 19u;

var<private> stripe = 0u;
fn choose_stripe(number: u32) { stripe = number & (params.stripes - 1); }

fn count_up(sum: u32, value: u32) { add_count(4 * sum * params.stripes + stripe, params.stripes, value); }
fn add_up(sum: u32, value: vec4u) { add_wide(4 * sum * params.stripes + stripe, params.stripes, value); }

fn last_hit_word(index: u32) -> u32 { return 4 * SUM_COUNT * params.stripes + index; }

fn note_collision(index: u32, other_index: u32) {
  count_up(COLLISIONS, 1);
  atomicStore(&tally.words[last_hit_word(index)], now().stamp);
  atomicStore(&tally.words[last_hit_word(other_index)], now().stamp);
}

fn add_motion(mass: i32, velocity: vec2i) {
  add_up(ENERGY, energy_of(mass, velocity));
  add_up(MOMENTUM_X, momentum_of(mass, velocity.x));
  add_up(MOMENTUM_Y, momentum_of(mass, velocity.y));
}

fn note_speed(velocity: vec2i) {
  let speed = u32(magnitude(velocity));
  if (speed > atomicLoad(&tally.fastest)) { atomicMax(&tally.fastest, speed); }
}
