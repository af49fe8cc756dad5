// Wave 0. A pair that shares no disc resolves at once. Every other disc has its chain sorted by its
// partners' ids, which is the order in which the sequential loop meets them, and frees its first pair.
// It is free of races: a chain is touched by the invocation that has its newest pair, and by no other.
#include "lib/collide.wgsl"
#include "lib/queue.wgsl"
#include "lib/step.wgsl"

fn after(end: u32) -> u32 { return pairs[pair_of(end)].next[end & 1]; }
fn chain(end: u32, next: u32) { pairs[pair_of(end)].next[end & 1] = next; }
fn partner_rank(end: u32) -> u32 { return bodies[pairs[pair_of(end)].slots[1 - (end & 1)]].rank; }

// Merge sort from the bottom up, so that thousands of discs on one point cost n log n each. Returns the first.
fn sort_chain(newest: u32) -> u32 {
  var first = newest;
  for (var width = 1u; ; width *= 2) {
    var rest = first;
    var last = NONE;
    var merges = 0u;
    for (; rest != NONE; merges++) {
      var left = rest;
      var lefts = 0u;
      for (; lefts < width && rest != NONE; lefts++) { rest = after(rest); }
      var rights = select(width, 0, rest == NONE);
      while (lefts + rights > 0) {
        let from_left = rights == 0 || (lefts > 0 && partner_rank(left) < partner_rank(rest));
        let taken = select(rest, left, from_left);
        if (from_left) {
          left = after(taken);
          lefts--;
        } else {
          rest = after(taken);
          rights = select(rights - 1, 0, rest == NONE);
        }
        if (last == NONE) { first = taken; } else { chain(last, taken); }
        last = taken;
      }
    }
    chain(last, NONE);
    if (merges == 1) { break; }
  }
  return first;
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
      if (newest[side]) { promote(sort_chain(end_of(pair, side))); }
    }
  }
}
