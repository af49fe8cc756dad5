// One slice of the histogram of distances between discs, for the pair correlation.
#include "lib/histogram.wgsl"
#include "lib/part.wgsl"
#include "lib/search.wgsl"

fn found(slot: u32, other: u32) -> bool {
  count_value(magnitude(nearest(bodies[other].at - seeker.at)));
  return true;
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = part.index + index_of(invocation);
  if (slot < params.count) { search_around(slot); }
}
