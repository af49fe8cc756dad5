// The last stage of the counting sort: every disc to its slot. It leaves the counts at 0 for the next sort.
#include "lib/arrivals.wgsl"
#include "lib/crowds.wgsl"
#include "lib/grid.wgsl"
#include "lib/writable.wgsl"

override BY_ID = false; // the order of arrival comes from atomics, and does not repeat

@binding(auto) var<storage, read> unsorted: array<Body>;
@binding(auto) var<storage, read> arrivals: array<Arrival>;
@binding(auto) var<storage, read> bin_starts: array<u32>;
@binding(auto) var<storage, read> ranks: array<u32>;
@binding(auto) var<storage, read_write> bin_counts: array<u32>;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let source = index_of(invocation);
  if (source >= law.count || !sorting()) { return; }
  let body = unsorted[source];
  let arrival = arrivals[source];
  let start = bin_starts[arrival.bin];
  var order = arrival.order;
  if (BY_ID) {
    let end = bin_starts[arrival.bin + 1];
    if (end - start <= MOST_IN_CELL) { // else the step is about to be refused
      order = 0;
      for (var slot = start; slot < end; slot++) { order += u32(ranks[slot] < body.rank); }
    }
  }
  bodies[start + order] = body;
  velocities[start + order] = arrival.velocity;
  if (arrival.order == 0) { bin_counts[arrival.bin] = 0; }
}
