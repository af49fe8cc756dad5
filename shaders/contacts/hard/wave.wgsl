// Resolves the pairs that hold both their tokens, all at once, and hands the tokens on along the chains.
// A pair whose other disc has been ready since an earlier dispatch need not wait for the next: its invocation goes on with it.
import package::lib::buffers::{carried, control, lists, motions, pairs, params, part, shapes, shards, tally, ticks};
import package::lib::{gather::end_gathering, invocation::{GROUP, Invocation, number_of}, shards::NO_ENTRY, tally::choose_copy};
import package::contacts::hard::queue::{NOT_READY, enqueue, grant, queue_start, queued_in};
import package::contacts::list::{pair_of, resolve};

const MOST_FOLLOWED = 4u; // by one invocation, so that the others do not wait long for it

// Returns the pair to go on with, or NO_ENTRY.
fn hand_on(pair: u32, may_follow: bool) -> u32 {
  var followed = NO_ENTRY;
  for (var side = 0u; side < 2; side++) {
    let end = pairs[pair].next[side];
    let ready_since = grant(end);
    if (ready_since < part.wave && may_follow && followed == NO_ENTRY) {
      followed = pair_of(end);
    } else if (ready_since != NOT_READY) {
      enqueue(pair_of(end));
    }
  }
  return followed;
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let number = number_of(invocation);
  let size = lists.contacts;
  let shard = number / size.lanes;
  let total = queued_in(shard);
  choose_copy(number);
  var k = number % size.lanes;
  var pair = NO_ENTRY;
  var followed = 0u;
  if (k < total) {
    loop { // tested at the end, since software adapters run the body once more after a test at the start
      if (pair == NO_ENTRY) {
        pair = atomicLoad(&shards.words[queue_start(part.waves_left + 1) + shard * size.shard_capacity + k]);
        k += size.lanes;
      }
      resolve(pair);
      pair = hand_on(pair, followed < MOST_FOLLOWED);
      followed += u32(pair != NO_ENTRY);
      continuing { break if pair == NO_ENTRY && k >= total; }
    }
  }
  end_gathering(number);
}
