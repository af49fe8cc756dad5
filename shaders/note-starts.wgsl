// Before a step among obstacles: the twin of Starts.note in src/cpu/starts.ts.
#include "lib/readable.wgsl"
#include "lib/starts.wgsl"
#include "lib/step.wgsl"

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = index_of(invocation);
  if (slot >= params.count || !running()) { return; }
  starts[bodies[slot].rank] = place(bodies[slot].at) + 1;
}
