// Lists the pairs closer than their radii plus the skin, and notes where each disc stands.
import package::lib::buffers::{anchors, bin_starts, control, grid, lists, neighbors, params, part, shapes, shards, stale, tally, ticks};
import package::lib::{invocation::{GROUP, Invocation}, shards::{NO_ENTRY, claim, hopeless},
  tally::{CHECKS, REBUILDS, choose_copy, count_up}, turns::number_in_turn};
import package::sort::near_cells::{search_around, seeker};
import package::step::schedule::{NEIGHBORS_FULL, sorting};

fn found(slot: u32, other: u32) -> bool {
  let entry = claim(lists.neighbors, slot, NEIGHBORS_FULL);
  if (entry != NO_ENTRY) { neighbors[entry] = vec2u(slot, other); }
  return !hopeless;
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_in_turn(invocation);
  if (!sorting()) { return; }
  var checks = 0u;
  if (slot < params.count) {
    checks = search_around(slot);
    anchors[slot] = seeker.position;
  }
  if (control.repeating == NEIGHBORS_FULL) { return; }
  choose_copy(slot);
  count_up(CHECKS, checks);
  if (slot == 0) { count_up(REBUILDS, 1); }
}
