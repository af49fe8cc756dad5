// One slice of ordering the members of the bins that were too full for list-members.wgsl.
import package::lib::buffers::{bin_starts, grid, params, part, priorities, shapes};
import package::lib::invocation::{GROUP, Invocation, number_of};
import package::methods::stochastic::members::{enrol, size_of};
import package::sort::grid_plan::bin_of;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = part.first + number_of(invocation);
  if (slot >= params.count) { return; }
  let shape = shapes[slot];
  let bin = bin_of(shape.position, shape.radius);
  if (size_of(bin) > grid.most_ordered) { enrol(slot, bin, shape.priority); }
}
