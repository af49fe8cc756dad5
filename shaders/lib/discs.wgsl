// The functions of the physics take and return discs as values. Besides that, they only add to the tally and make notes in `carried`.
import package::lib::{buffers::{carried, motions, params, shapes}, variants::PINNED};

struct Disc { position: vec2i, velocity: vec2i, radius: i32, mass: i32, priority: u32, index: u32 }
struct TwoDiscs { a: Disc, b: Disc }

fn disc_in(slot: u32) -> Disc {
  let shape = shapes[slot];
  let motion = motions[slot];
  return Disc(shape.position, motion.velocity, shape.radius, motion.mass, shape.priority, motion.index);
}

// Writes only what has changed: most resting contacts push nothing, and most free discs keep their velocity.
fn update_disc(slot: u32, before: Disc, after: Disc) {
  if (any(after.position != before.position)) { shapes[slot].position = after.position; }
  if (any(after.velocity != before.velocity)) { motions[slot].velocity = after.velocity; }
}

// The first of the words in `carried`.
const ID = 0u;
const DISC_TYPE = 1u;
const LAST_HIT = 2u;

fn carried_at(disc: Disc, word: u32) -> u32 { return disc.index * params.carried_words + word; }
fn type_of(disc: Disc) -> u32 { return carried[carried_at(disc, DISC_TYPE)]; }
fn spin_of(disc: Disc) -> i32 { return bitcast<i32>(carried[carried_at(disc, params.spin_word)]); }
fn is_pinned(disc: Disc) -> bool { return PINNED && carried[carried_at(disc, params.pinned_word)] != 0; }

// Any column of a disc, by the number that `wordOf` in src/backends/gpu/words.ts gives it.
fn column_of(disc: Disc, word: u32) -> u32 {
  if (word >= 8) { return carried[carried_at(disc, word - 8)]; }
  let shape = vec4u(vec2u(disc.position), u32(disc.radius), disc.priority);
  return select(shape, vec4u(vec2u(disc.velocity), u32(disc.mass), disc.index), word >= 4)[word % 4];
}
