// One slice of putting the stochastic cells in the order of ids that were too full for `scatter` to do it.
#include "lib/part.wgsl"
#include "lib/slots.wgsl"

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let source = part.index + index_of(invocation);
  if (source < params.count && size_of(arrivals[source].bin) > MOST_ORDERED) { move_to_slot(source, order_by_id(source)); }
}
