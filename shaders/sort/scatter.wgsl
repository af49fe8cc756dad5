// The last stage of the counting sort: every disc to its slot. It leaves the counts at 0 for the next sort.
import package::lib::buffers::{bin_counts, bin_starts, control, grid, motions, params, priorities, shapes, stale, ticks, unsorted_motions, unsorted_shapes};
import package::lib::{invocation::{GROUP, Invocation, number_of}, variants::BY_PRIORITY};
import package::sort::counting::{arrival_from, move_to_slot, order_by_priority, size_of};
import package::step::schedule::sorting;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let source = number_of(invocation);
  if (source >= params.count || !sorting()) { return; }
  let arrival = arrival_from(source);
  var order = arrival.order;
  if (BY_PRIORITY && size_of(arrival.bin) <= grid.most_ordered) { order = order_by_priority(arrival); }
  move_to_slot(arrival, order);
  if (arrival.order == 0) { atomicStore(&bin_counts[arrival.bin], 0); }
}
