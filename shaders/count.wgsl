// Counts every disc into its bin as it stands, and empties the neighbour list for its rebuild.
#include "lib/count.wgsl"
#include "lib/readable.wgsl"
#include "lib/shards.wgsl"

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = index_of(invocation);
  if (slot >= params.count || !sorting()) { return; }
  if (slot < lists.neighbors.shards) { atomicStore(&shards.counters[slot * COUNTERS], 0); }
  count_disc(slot, bodies[slot], velocities[slot]);
}
