// Lets the bonds find their discs.
import package::lib::buffers::{motions, params, slots};
import package::lib::invocation::{GROUP, Invocation, number_of};

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot >= params.count) { return; }
  let index = motions[slot].index;
  slots[index] = slot;
}
