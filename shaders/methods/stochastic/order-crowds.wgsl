// One slice of ordering the stochastic cells that were too full for `scatter` to order.
import package::lib::buffers::{bin_starts, grid, motions, params, part, priorities, shapes, unsorted_motions, unsorted_shapes};
import package::lib::invocation::{GROUP, Invocation, number_of};
import package::sort::counting::{arrival_from, move_to_slot, order_by_priority, size_of};

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let source = part.first + number_of(invocation);
  if (source >= params.count) { return; }
  let arrival = arrival_from(source);
  if (size_of(arrival.bin) > grid.most_ordered) { move_to_slot(arrival, order_by_priority(arrival)); }
}
