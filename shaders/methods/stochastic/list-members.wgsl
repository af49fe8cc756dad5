// Lists the members of each bin. Those of a very full one are left for order-crowds.wgsl to order.
import package::lib::buffers::{bin_starts, control, grid, params, places, priorities, shapes, ticks};
import package::lib::invocation::{GROUP, Invocation, number_of};
import package::methods::stochastic::members::{enrol, size_of};
import package::sort::{counting::place_on_arrival, grid_plan::bin_of};
import package::step::schedule::running;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot >= params.count || !running()) { return; }
  let shape = shapes[slot];
  let bin = bin_of(shape.position, shape.radius);
  if (size_of(bin) <= grid.most_ordered) {
    enrol(slot, bin, shape.priority);
  } else { // the cells around it may read it meanwhile
    bin_starts[grid.first_member + place_on_arrival(slot, bin)] = slot;
  }
}
