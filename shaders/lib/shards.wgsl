// A list in shards with a counter each, since one counter would make every invocation queue for it.

const COUNTERS = 32u; // to a shard: its length, then the length of its queue in each wave
const NO_ROOM = 0xffffffffu;
const TRIES = 8u;

struct Shape {
  shards: u32, // a power of two
  room: u32, // entries in each
  lanes: u32, // invocations that read each
  most: u32, // entries that the list could ever grow to
}
struct Lists { contacts: Shape, neighbors: Shape }
@binding(auto) var<uniform> lists: Lists;

struct Shards {
  stall: atomic<u32>,
  lost: atomic<u32>, // entries that found no room
  left: atomic<u32>, // the length of the drain's queue
  unsorted: atomic<u32>, // chains that `link` has left to sort-chains.wgsl
  @align(128) counters: array<atomic<u32>>,
}
@binding(auto) var<storage, read_write> shards: Shards;

// Set once the list has lost more than it could grow to hold, so that a hopeless search ends soon.
var<private> hopeless = false;

// Discs close in memory share a shard. A heap of them would fill it alone, so a full one spills into others.
fn claim(shape: Shape, slot: u32, stall: u32) -> u32 {
  var shard = slot / 32;
  // A list that can grow no more tries every shard, so that it is refused only when it is full.
  let most_tries = TRIES + select(0, shape.shards, shape.shards * shape.room == shape.most);
  for (var tries = 0u; tries < most_tries; tries++) {
    shard &= shape.shards - 1;
    let order = atomicAdd(&shards.counters[shard * COUNTERS], 1);
    if (order < shape.room) { return shard * shape.room + order; }
    if (atomicLoad(&shards.lost) != 0) { break; }
    shard += select(1, order + tries, tries + 1 < TRIES);
  }
  atomicStore(&shards.stall, stall);
  hopeless = atomicAdd(&shards.lost, 1) > shape.most;
  return NO_ROOM;
}
