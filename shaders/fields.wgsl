// For each bin of the box, the FIELD_SUMS of src/model/engine.ts in their order.
#include "lib/parameters.wgsl"
#include "lib/readable.wgsl"
#include "lib/sums.wgsl"

struct FieldBins { count: vec2u, width: vec2u }
@binding(auto) var<uniform> bins: FieldBins;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = index_of(invocation);
  if (slot >= params.count) { return; }
  let bin = min(vec2u(bodies[slot].at) / bins.width, bins.count - 1);
  let first = 20 * (bin.y * bins.count.x + bin.x);
  let mass = traits[bodies[slot].rank].mass;
  let velocity = velocities[slot];
  add_count(first, 1, 1);
  add_count(first + 4, 1, u32(mass));
  add_wide(first + 8, 1, energy_of(mass, velocity));
  add_wide(first + 12, 1, momentum_of(mass, velocity.x));
  add_wide(first + 16, 1, momentum_of(mass, velocity.y));
}
