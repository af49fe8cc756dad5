// Lists the priorities in each bin, from which the scatter puts a stochastic cell in their order.
import package::lib::buffers::{bin_starts, control, grid, params, priorities, stale, ticks, unsorted_motions, unsorted_shapes};
import package::lib::invocation::{GROUP, Invocation, number_of};
import package::sort::counting::arrival_from;
import package::step::schedule::sorting;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let source = number_of(invocation);
  if (source >= params.count || !sorting()) { return; }
  let arrival = arrival_from(source);
  priorities[bin_starts[arrival.bin] + arrival.order] = arrival.shape.priority;
}
