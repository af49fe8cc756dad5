// Wave 0, in which each invocation takes some of one shard's pairs. A pair that shares no disc with another
// resolves at once. Every other disc has its chain sorted, and gives its token to the first pair in it.
// It is free of races: a chain is touched by the invocation that has its newest pair, and by no other.
// A pair lies in two chains, but their owners write different halves of its `next`, and its tokens are atomic.
import package::lib::buffers::{carried, control, heads, lists, motions, pairs, params, part, shapes, shards, tally, ticks};
import package::lib::{gather::end_gathering, invocation::{GROUP, Invocation, number_of}, tally::{CONTACTS, choose_copy, count_up}};
import package::contacts::hard::{chains::{begin_pass, next_end, sort, sort_on}, queue::{promote, queued_in}};
import package::contacts::list::{OLDEST_OF_BOTH, NONE, end_of, resolve, slots_of};

fn start_chain(slot: u32, newest: u32) {
  var length = 1u;
  for (var end = next_end(newest); end != NONE && length <= lists.longest_chain; end = next_end(end)) { length++; }
  if (length > lists.longest_chain) {
    atomicStore(&heads[slot], newest); // put back, for the host to find
    atomicAdd(&shards.long_chains, 1);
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
  let number = number_of(invocation);
  let size = lists.contacts;
  let shard = number / size.lanes;
  let lane = number % size.lanes;
  let total = queued_in(shard);
  choose_copy(number);
  if (lane == 0) { count_up(CONTACTS, total); }
  for (var k = lane; k < total; k += size.lanes) {
    let pair = shard * size.shard_capacity + k;
    let slots = slots_of(pair);
    let newest = vec2(take_head(slots.x, end_of(pair, 0)), take_head(slots.y, end_of(pair, 1)));
    // Both the newest and the oldest pair of both its discs, so their only one.
    if (all(newest) && atomicLoad(&pairs[pair].tokens) == OLDEST_OF_BOTH) {
      resolve(pair);
      continue;
    }
    for (var side = 0u; side < 2; side++) {
      if (newest[side]) { start_chain(slots[side], end_of(pair, side)); }
    }
  }
  end_gathering(number);
}
