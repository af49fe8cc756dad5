// For each axis, the MOVE_SUMS of src/measure/moves.ts: the twin of src/backends/host/moves.ts.
import package::lib::buffers::{carried, choice, motions, params, shapes, tally};
import package::lib::{box::follow_sector, discs::{Disc, ID, carried_at, disc_in}, invocation::{GROUP, Invocation, number_of},
  sums::{add_count, add_wide, product_of}};
import package::measure::choice::is_chosen;

const MOVE_SUMS = 9u;
const COPIES = 64u; // of all sums, so that the invocations do not queue for one. The host adds them up.

var<uniform> origin_count: u32;
var<storage> origin_ids: array<u32>;
var<storage> origin_places: array<vec4i>;

// A binary search for the disc's id among those whose origins are kept.
fn find_origin(disc: Disc, id: u32) -> u32 {
  if (disc.index < origin_count && origin_ids[disc.index] == id) { return disc.index; } // as in any closed scene
  var low = 0u;
  var high = origin_count;
  while (low < high) {
    let middle = (low + high) >> 1;
    if (origin_ids[middle] < id) { low = middle + 1; } else { high = middle; }
  }
  return low;
}

fn laps_of(disc: Disc) -> vec2i {
  if (all(params.period == vec2i(0))) { return vec2i(0); }
  let at = carried_at(disc, params.sector_word);
  let sector = follow_sector(vec2u(carried[at], carried[at + 1]), disc.position);
  return select(vec2i(0), bitcast<vec2i>(sector) >> vec2u(4), params.period != vec2i(0));
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot >= params.count) { return; }
  let disc = disc_in(slot);
  let id = carried[carried_at(disc, ID)];
  let origin = find_origin(disc, id);
  if (origin >= origin_count || origin_ids[origin] != id) { return; }
  let moved = vec4i(disc.position, laps_of(disc)) - origin_places[origin];
  for (var axis = 0u; axis < 2; axis++) {
    let first = 4 * MOVE_SUMS * (2 * (slot % COPIES) + axis);
    let shift = moved[axis];
    let laps = moved[2 + axis];
    add_count(first + 4, 1, u32(disc.mass));
    add_wide(first + 8, 1, product_of(disc.mass, laps));
    add_wide(first + 12, 1, product_of(disc.mass, shift));
    if (!is_chosen(slot)) { continue; }
    add_count(first, 1, 1);
    add_wide(first + 16, 1, product_of(1, laps));
    add_wide(first + 20, 1, product_of(1, shift));
    add_wide(first + 24, 1, product_of(laps, laps));
    add_wide(first + 28, 1, product_of(laps, shift));
    add_wide(first + 32, 1, product_of(shift, shift));
  }
}
