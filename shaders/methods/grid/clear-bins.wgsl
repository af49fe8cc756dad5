// Empties the bins ahead of `watch`, which no run can pass by, so that no old head meets its stamp again.
import package::lib::buffers::{control, grid};
import package::lib::invocation::{GROUP, Invocation, number_of};

var<storage> bin_heads: array<vec4u>; // as in lib/buffers.wgsl, but four at a time

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let number = number_of(invocation);
  if (control.watch == 0 || 4 * number >= grid.bin_count) { return; }
  bin_heads[number] = vec4u(0);
}
