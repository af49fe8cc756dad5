// Sums over the discs as they stand: the twin of survey in src/backends/host/reductions.ts.
import package::lib::buffers::{carried, motions, params, shapes, springs, tally};
import package::lib::{arithmetic::wide_square, discs::{is_pinned, spin_of, column_of, disc_in},
  invocation::{GROUP, Invocation, number_of}, random::{GOLDEN, mix_bits}, sums::{energy_of, moment_of},
  tally::{PAIRS_HELD, PINNED_DISCS, SPIN_ENERGY, CROSS_X, CROSS_Y, HASH_HIGH, HASH_LOW, MOMENT_X, MOMENT_Y, SQUARED_RADII, add_motion, add_up, choose_copy, count_up, note_speed},
  variants::{SPRINGS, SPIN}};
import package::contacts::soft::springs::pairs_held;

// The columns of the hash, in its order, as `column_of` numbers them. Only x is used: uniforms have a stride of 16.
struct Hashed { count: u32, words: array<vec4u, 32> }
var<uniform> hashed: Hashed;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot >= params.count) { return; }
  let disc = disc_in(slot);
  var hash = vec2u(GOLDEN, (GOLDEN & 0x7fffffff) << 1);
  for (var k = 0u; k < hashed.count; k++) {
    let word = column_of(disc, hashed.words[k].x);
    hash = vec2u(mix_bits(hash.x ^ word), mix_bits(hash.y ^ word));
  }
  choose_copy(slot);
  count_up(HASH_LOW, hash.x);
  count_up(HASH_HIGH, hash.y);
  add_motion(disc.mass, disc.velocity);
  add_up(SQUARED_RADII, vec4u(wide_square(disc.radius), 0, 0));
  add_up(MOMENT_X, moment_of(disc.mass, disc.velocity.x, disc.position.x));
  add_up(MOMENT_Y, moment_of(disc.mass, disc.velocity.y, disc.position.y));
  add_up(CROSS_X, moment_of(disc.mass, disc.velocity.x, disc.position.y));
  add_up(CROSS_Y, moment_of(disc.mass, disc.velocity.y, disc.position.x));
  note_speed(disc.velocity);
  if (SPIN) { add_up(SPIN_ENERGY, energy_of(disc.mass, vec2i(spin_of(disc), 0))); }
  if (is_pinned(disc)) { count_up(PINNED_DISCS, 1); }
  if (SPRINGS) { count_up(PAIRS_HELD, pairs_held(disc)); }
}
