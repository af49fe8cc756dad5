// Pairs resolve in waves, with the result of the sorted sequential loop: a pair waits only for the
// earlier pairs of its two discs, and is queued when both have handed it their token.
#include "pairs.wgsl"
#include "part.wgsl"

// Two halves, used in turn so that the last wave fills the first, which is the drain's.
@binding(auto) var<storage, read_write> queue: array<u32>;

fn half_start(waves_remaining: u32) -> u32 { return (waves_remaining & 1) * lists.contacts.shards * lists.contacts.room; }

// Whether this was the second token.
fn grant(end: u32) -> bool { return end != NONE && (atomicAdd(&pairs[pair_of(end)].tokens, 1) & 1) == 1; }

// A ready pair joins the next wave in its own shard, or after the last wave the drain's one queue.
fn promote(end: u32) {
  if (!grant(end)) { return; }
  let pair = pair_of(end);
  if (part.remaining == 0) {
    queue[atomicAdd(&shards.left, 1)] = pair;
  } else {
    let shard = pair / lists.contacts.room;
    let order = atomicAdd(&shards.counters[shard * COUNTERS + part.index + 1], 1);
    queue[half_start(part.remaining) + shard * lists.contacts.room + order] = pair;
  }
}

// The length of a shard's queue in this wave. Wave 0 is the pair list itself.
fn queued_in(shard: u32) -> u32 {
  if (shard >= lists.contacts.shards || !running() || atomicLoad(&shards.stall) != 0) { return 0; }
  return min(atomicLoad(&shards.counters[shard * COUNTERS + part.index]), lists.contacts.room);
}
