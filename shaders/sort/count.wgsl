// Counts every disc into its bin as it stands, and empties the neighbour list for its rebuild.
import package::lib::buffers::{bin_counts, control, grid, lists, motions, params, shapes, shards, stale, ticks, unsorted_motions, unsorted_shapes};
import package::lib::{discs::disc_in, invocation::{GROUP, Invocation, number_of}, shards::COUNTERS};
import package::sort::counting::count_disc;
import package::step::schedule::sorting;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (!sorting()) { return; }
  if (slot < lists.neighbors.shards) { atomicStore(&shards.words[slot * COUNTERS], 0); }
  if (slot < params.count) { count_disc(slot, disc_in(slot)); }
}
