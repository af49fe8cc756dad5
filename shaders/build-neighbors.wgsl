// Lists the pairs closer than their radii plus the skin, and notes where each disc stands.
#include "lib/search.wgsl"
#include "lib/shards.wgsl"
#include "lib/tally.wgsl"

@binding(auto) var<storage, read_write> neighbors: array<vec2u>;
@binding(auto) var<storage, read_write> anchors: array<vec2i>;

fn found(slot: u32, other: u32) -> bool {
  let entry = claim(lists.neighbors, slot, NEIGHBORS_FULL);
  if (entry != NO_ROOM) { neighbors[entry] = vec2u(slot, other); }
  return !hopeless;
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = index_of(invocation);
  if (slot >= params.count || !sorting()) { return; }
  let checks = search_around(slot);
  anchors[slot] = seeker.at;
  if (control.repeating == NEIGHBORS_FULL) { return; }
  choose_stripe(slot);
  count_up(CHECKS, checks);
  if (slot == 0) { count_up(REBUILDS, 1); }
}
