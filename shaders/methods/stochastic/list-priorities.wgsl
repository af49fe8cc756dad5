// Lists the priorities in each bin, in any order.
import package::lib::buffers::{bin_counts, bin_starts, control, grid, params, places, priorities, shapes, ticks};
import package::lib::invocation::{GROUP, Invocation, number_of};
import package::sort::{counting::{clear_count, place_on_arrival}, grid_plan::bin_of};
import package::step::schedule::running;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot >= params.count || !running()) { return; }
  let shape = shapes[slot];
  let bin = bin_of(shape.position, shape.radius);
  priorities[place_on_arrival(slot, bin)] = shape.priority;
  clear_count(slot, bin);
}
