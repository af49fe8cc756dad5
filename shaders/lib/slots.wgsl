// Takes counted discs to their slots.
#include "arrivals.wgsl"
#include "crowds.wgsl"
#include "parameters.wgsl"
#include "writable.wgsl"

@binding(auto) var<storage, read> unsorted: array<Body>;
@binding(auto) var<storage, read> arrivals: array<Arrival>;
@binding(auto) var<storage, read> bin_starts: array<u32>;
@binding(auto) var<storage, read> ranks: array<u32>;

fn size_of(bin: u32) -> u32 { return bin_starts[bin + 1] - bin_starts[bin]; }

// How many discs of its bin have a lower id.
fn order_by_id(source: u32) -> u32 {
  let bin = arrivals[source].bin;
  let rank = unsorted[source].rank;
  let end = bin_starts[bin + 1];
  var order = 0u;
  for (var slot = bin_starts[bin]; slot < end; slot++) { order += u32(ranks[slot] < rank); }
  return order;
}

fn move_to_slot(source: u32, order: u32) {
  let slot = bin_starts[arrivals[source].bin] + order;
  bodies[slot] = unsorted[source];
  velocities[slot] = arrivals[source].velocity;
}
