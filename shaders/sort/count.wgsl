// Counts every disc into its bin as it stands, and sets its shape aside. It also empties the neighbour list for its rebuild.
import package::lib::buffers::{aside, bin_counts, control, grid, lists, params, places, shapes, shards, stale, ticks};
import package::lib::{invocation::{GROUP, Invocation, number_of}, shards::COUNTERS};
import package::sort::{counting::count_disc, grid_plan::bin_of};
import package::step::schedule::sorting;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (!sorting()) { return; }
  if (slot < lists.neighbors.shards) { atomicStore(&shards.words[slot * COUNTERS], 0); }
  if (slot >= params.count) { return; }
  let shape = shapes[slot];
  count_disc(slot, bin_of(shape.position, shape.radius));
  aside[slot] = vec4u(vec2u(shape.position), u32(shape.radius), shape.priority);
}
