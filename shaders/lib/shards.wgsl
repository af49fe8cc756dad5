// A list in shards with a counter each, since one counter would make every invocation queue for it.
// Shard s has the entries from s * shard_capacity on.
import package::lib::{buffers::shards, structs::ListSize};

const COUNTERS = 32u; // to a shard: its length, then the length of its queue in each wave
const NO_ENTRY = 0xffffffffu;
const TRIES = 8u; // shards that an entry tries before the list counts as full

// Set once the list has lost more than it could grow to hold, so that a hopeless search ends soon.
var<private> hopeless = false;
var<private> losses = 0u;

// All invocations would queue for `lost`, so each reports only when its losses have doubled.
fn lose_entry(size: ListSize, stall: u32) {
  losses++;
  if (countOneBits(losses) > 1) { return; }
  atomicStore(&shards.stall, stall);
  hopeless = atomicAdd(&shards.lost, (losses + 1) / 2) > size.limit;
}

// Returns a free entry, or raises `stall`. Discs close in memory share a shard. A heap of them would fill it alone,
// so a full one spills into others.
fn claim(size: ListSize, slot: u32, stall: u32) -> u32 {
  var shard = slot / 32;
  // A list that can grow no more tries every shard, so that it is refused only when it is full.
  let most_tries = TRIES + select(0, size.shards, size.shards * size.shard_capacity == size.limit);
  for (var tries = 0u; tries < most_tries && losses == 0; tries++) {
    shard &= size.shards - 1;
    let order = atomicAdd(&shards.words[shard * COUNTERS], 1);
    if (order < size.shard_capacity) { return shard * size.shard_capacity + order; }
    if (atomicLoad(&shards.lost) != 0) { break; }
    shard += select(1, order + tries, tries + 1 < TRIES);
  }
  lose_entry(size, stall);
  return NO_ENTRY;
}
