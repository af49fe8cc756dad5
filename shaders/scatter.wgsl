// The last stage of the counting sort: every disc to its slot. It leaves the counts at 0 for the next sort.
#include "lib/grid.wgsl"
#include "lib/slots.wgsl"

override BY_ID = false; // the order of arrival comes from atomics, and does not repeat

@binding(auto) var<storage, read_write> bin_counts: array<u32>;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let source = index_of(invocation);
  if (source >= params.count || !sorting()) { return; }
  let arrival = arrivals[source];
  var order = arrival.order;
  if (BY_ID && size_of(arrival.bin) <= MOST_ORDERED) { order = order_by_id(source); }
  move_to_slot(source, order);
  if (arrival.order == 0) { bin_counts[arrival.bin] = 0; }
}
