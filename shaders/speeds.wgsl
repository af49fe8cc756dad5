// The histogram of speeds.
#include "lib/histogram.wgsl"
#include "lib/parameters.wgsl"
#include "lib/readable.wgsl"

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = index_of(invocation);
  if (slot < params.count) { count_value(magnitude(velocities[slot])); }
}
