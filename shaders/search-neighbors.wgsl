// The neighbour method's search: tests the listed pairs.
#include "lib/readable.wgsl"
#include "lib/record.wgsl"

@binding(auto) var<storage, read> neighbors: array<vec2u>;
@binding(auto) var<storage, read_write> neighbor_shards: Shards;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let index = index_of(invocation);
  let shape = lists.neighbors;
  let shard = index / shape.lanes;
  if (shard >= shape.shards || !running()) { return; }
  if (atomicLoad(&neighbor_shards.lost) != 0) {
    if (index == 0) { atomicStore(&shards.stall, NEIGHBORS_FULL); }
    return;
  }
  let listed = min(atomicLoad(&neighbor_shards.counters[shard * COUNTERS]), shape.room);
  let lane = index % shape.lanes;
  for (var k = lane; k < listed; k += shape.lanes) {
    let slots = neighbors[shard * shape.room + k];
    let a = bodies[slots.x];
    let b = bodies[slots.y];
    if (shorter(nearest(b.at - a.at), a.radius + b.radius)) { record(slots.x, slots.y); }
  }
  choose_stripe(shard);
  if (lane == 0) { count_checks(listed); }
}
