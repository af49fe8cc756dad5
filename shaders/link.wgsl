// Wave 0. A pair that shares no disc resolves at once. Every other disc has its chain sorted, and frees its first pair.
// It is free of races: a chain is touched by the invocation that has its newest pair, and by no other.
#include "lib/chains.wgsl"
#include "lib/collide.wgsl"
#include "lib/queue.wgsl"
#include "lib/step.wgsl"

// A longer chain is left to sort-chains.wgsl. The stall costs little, as the drain's slice holds only as many rounds.
const LONGEST_CHAIN = 512u;

fn free_first_pair(slot: u32, newest: u32) {
  var length = 1u;
  for (var end = after(newest); end != NONE && length <= LONGEST_CHAIN; end = after(end)) { length++; }
  if (length > LONGEST_CHAIN) {
    atomicStore(&heads[slot], newest);
    atomicAdd(&shards.unsorted, 1);
    return;
  }
  begin_pass(newest, u32(length > 1));
  while (sort.width > 0) { sort_on(); }
  promote(sort.first);
}

// Whether this end is its disc's newest. If so, the disc's head is emptied for the next step.
fn take_head(slot: u32, end: u32) -> bool {
  if (atomicLoad(&heads[slot]) != end) { return false; }
  atomicStore(&heads[slot], NONE);
  return true;
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let index = index_of(invocation);
  let shape = lists.contacts;
  let shard = index / shape.lanes;
  let lane = index % shape.lanes;
  let total = queued_in(shard);
  choose_stripe(index);
  if (lane == 0) { count_up(CONTACTS, total); }
  for (var k = lane; k < total; k += shape.lanes) {
    let pair = shard * shape.room + k;
    let slots = slots_of(pair);
    let newest = vec2(take_head(slots.x, end_of(pair, 0)), take_head(slots.y, end_of(pair, 1)));
    if (all(newest) && atomicLoad(&pairs[pair].tokens) == FIRST_OF_BOTH) {
      collide(slots);
      continue;
    }
    for (var side = 0u; side < 2; side++) {
      if (newest[side]) { free_first_pair(slots[side], end_of(pair, side)); }
    }
  }
}
