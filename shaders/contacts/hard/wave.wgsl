// Resolves the pairs that hold both their tokens, all at once, and hands the tokens on along the chains.
import package::lib::buffers::{carried, control, lists, motions, pairs, params, part, shapes, shards, tally, ticks};
import package::lib::{invocation::{GROUP, Invocation, number_of}, tally::choose_copy};
import package::contacts::hard::queue::{promote, queue_start, queued_in};
import package::contacts::list::resolve;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let number = number_of(invocation);
  let size = lists.contacts;
  let shard = number / size.lanes;
  let total = queued_in(shard);
  choose_copy(number);
  for (var k = number % size.lanes; k < total; k += size.lanes) {
    let pair = atomicLoad(&shards.words[queue_start(part.waves_left + 1) + shard * size.shard_capacity + k]);
    resolve(pair);
    promote(pairs[pair].next[0]);
    promote(pairs[pair].next[1]);
  }
}
