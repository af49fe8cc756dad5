// Moves every disc and counts it into its bin, for the methods that sort in every step.
#include "lib/count.wgsl"
#include "lib/drift.wgsl"
#include "lib/readable.wgsl"

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = index_of(invocation);
  if (slot >= params.count || !running()) { return; }
  drift(slot);
  count_disc(slot, mover, velocity);
}
