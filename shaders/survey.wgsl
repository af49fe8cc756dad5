// Sums over the discs as they stand: the twin of survey in src/cpu/reductions.ts.
#include "lib/random.wgsl"
#include "lib/readable.wgsl"
#include "lib/tally.wgsl"

fn mix_in(hash: vec2u, word: u32) -> vec2u { return vec2u(mix_bits(hash.x ^ word), mix_bits(hash.y ^ word)); }
fn mix_in_both(hash: vec2u, words: vec2i) -> vec2u { return mix_in(mix_in(hash, u32(words.x)), u32(words.y)); }

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = index_of(invocation);
  if (slot >= params.count) { return; }
  let body = bodies[slot];
  let velocity = velocities[slot];
  let own = traits[body.rank];
  var hash = mix_in(vec2u(GOLDEN, (GOLDEN & 0x7fffffff) << 1), own.id);
  hash = mix_in_both(mix_in_both(hash, body.at), velocity);
  hash = mix_in(mix_in_both(hash, vec2i(body.radius, own.mass)), own.kind);
  choose_stripe(slot);
  count_up(HASH_LOW, hash.x);
  count_up(HASH_HIGH, hash.y);
  add_motion(own.mass, velocity);
  note_speed(velocity);
}
