// Lists the ranks in each bin, from which the scatter puts a stochastic cell in the order of ids.
#include "lib/arrivals.wgsl"
#include "lib/grid.wgsl"

@binding(auto) var<storage, read> unsorted: array<Body>;
@binding(auto) var<storage, read> arrivals: array<Arrival>;
@binding(auto) var<storage, read> bin_starts: array<u32>;
@binding(auto) var<storage, read_write> ranks: array<u32>;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let source = index_of(invocation);
  if (source >= params.count || !sorting()) { return; }
  ranks[bin_starts[arrivals[source].bin] + arrivals[source].order] = unsorted[source].rank;
}
