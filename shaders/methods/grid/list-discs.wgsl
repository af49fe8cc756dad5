// Puts every disc into the list of its bin as it stands, for a search outside a step.
import package::lib::buffers::{bin_heads, control, grid, links, params, shapes};
import package::lib::invocation::{GROUP, Invocation, number_of};
import package::methods::grid::bin_lists::list_disc;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot < params.count) { list_disc(slot, shapes[slot].position, shapes[slot].radius); }
}
