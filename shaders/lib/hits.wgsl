// The twin of src/physics/hits.ts. The tally has room for the records of two full steps.
import package::lib::buffers::{carried, params, tally};
import package::lib::{arithmetic::{wide_less, wide_product}, discs::{DISC_TYPE, Disc, ID, carried_at}, tally::SUM_COUNT};
import package::step::schedule::now;

const DISC = 0u;
const OBSTACLE = 1u;
const WALL = 2u;
const HIT_WORDS = 7u;

// Against an obstacle or a wall, `other` is the disc itself and `number` tells which.
fn note_hit(kind: u32, disc: Disc, other: Disc, number: u32, at: vec2i, change: i32) {
  let types = vec2u(carried[carried_at(disc, DISC_TYPE)], carried[carried_at(other, DISC_TYPE)]);
  var is_wanted = params.hit_type_count == 0;
  for (var k = 0u; k < params.hit_type_count; k++) { is_wanted = is_wanted || any(types == vec2u(params.hit_types[k / 4][k % 4])); }
  if (!is_wanted || wide_less(wide_product(u32(disc.mass), u32(change)), params.least_impulse)) { return; }
  let place = atomicAdd(&tally.hits, 1);
  if (place >= 2 * params.most_hits) { return; }
  let j = select(number, carried[carried_at(other, ID)], kind == DISC);
  var record = array(now().step_number, carried[carried_at(disc, ID)], j, u32(at.x), u32(at.y), u32(disc.mass) | (kind << 24), u32(change));
  for (var k = 0u; k < HIT_WORDS; k++) { atomicStore(&tally.words[4 * SUM_COUNT * params.tally_copies + HIT_WORDS * place + k], record[k]); }
}
