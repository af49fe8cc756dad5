// The grid method's search.
import package::lib::buffers::{bin_starts, control, grid, heads, lists, pairs, params, part, shapes, shards, tally, ticks};
import package::lib::{invocation::{GROUP, Invocation}, shards::hopeless, tally::choose_copy, turns::number_in_turn};
import package::contacts::list::{count_checks, record};
import package::methods::grid::near_cells::search_around;
import package::step::schedule::running;

// The newest hit waits until the search ends, so that neighbouring invocations record theirs together.
const NOBODY = 0xffffffffu;
var<private> held = NOBODY;

fn found(slot: u32, other: u32) -> bool {
  if (held != NOBODY) { record(slot, held); }
  held = other;
  return !hopeless;
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_in_turn(invocation);
  if (slot >= params.count || !running()) { return; }
  choose_copy(slot);
  count_checks(search_around(slot));
  if (held != NOBODY) { record(slot, held); }
}
