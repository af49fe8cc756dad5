// Moves every disc in its slot, and notes when one has outrun the neighbour list.
#include "lib/drift.wgsl"
#include "lib/writable.wgsl"

struct Leash { on: u32, half_skin: i32 }
@binding(auto) var<uniform> leash: Leash;
@binding(auto) var<storage, read> anchors: array<vec2i>;
@binding(auto) var<storage, read_write> stale: atomic<u32>;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = index_of(invocation);
  if (slot >= params.count || !running()) { return; }
  let before = velocities[slot];
  drift(slot);
  bodies[slot].at = mover.at;
  if (any(velocity != before)) { velocities[slot] = velocity; }
  if (leash.on != 0 && longer(nearest(mover.at - anchors[slot]), leash.half_skin)) { atomicStore(&stale, now().stamp); }
}
