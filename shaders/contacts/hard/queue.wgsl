// Pairs resolve in waves, with the result of the sorted sequential loop. Each disc has one token, which it hands
// along its sorted chain, and a pair is queued once it holds the tokens of both its discs.
import package::lib::buffers::{lists, pairs, part, shards};
import package::lib::shards::COUNTERS;
import package::contacts::list::{NONE, pair_of};
import package::step::schedule::running;

// The queues lie in `shards.words`, after the counters. There are two, each laid out as the list of pairs is. A wave
// reads one and fills the other, so that the last wave fills the first queue, which the drain reads as a whole.
fn queue_start(waves_left: u32) -> u32 {
  return lists.contacts.shards * (COUNTERS + (waves_left & 1) * lists.contacts.shard_capacity);
}

const NOT_READY = 0xffffffffu;

// Hands a disc's token to the pair at this end. If that was the second, it returns the wave that gave the first.
fn grant(end: u32) -> u32 {
  if (end == NONE) { return NOT_READY; }
  let tokens = atomicAdd(&pairs[pair_of(end)].tokens, 1 + (part.wave << 8));
  return select(NOT_READY, tokens >> 8, (tokens & 1) == 1);
}

// A pair with both tokens joins the next wave in its own shard, or after the last wave the drain.
fn enqueue(pair: u32) {
  var entry: u32;
  if (part.waves_left == 0) {
    entry = atomicAdd(&shards.drain_length, 1);
  } else {
    let shard = pair / lists.contacts.shard_capacity;
    entry = shard * lists.contacts.shard_capacity + atomicAdd(&shards.words[shard * COUNTERS + part.wave + 1], 1);
  }
  atomicStore(&shards.words[queue_start(part.waves_left) + entry], pair);
}

fn promote(end: u32) {
  if (grant(end) != NOT_READY) { enqueue(pair_of(end)); }
}

// The length of a shard's queue in this wave, or 0 after a stall. The queue of wave 0 is the list of pairs itself.
fn queued_in(shard: u32) -> u32 {
  if (shard >= lists.contacts.shards || !running() || atomicLoad(&shards.stall) != 0) { return 0; }
  return min(atomicLoad(&shards.words[shard * COUNTERS + part.wave]), lists.contacts.shard_capacity);
}
