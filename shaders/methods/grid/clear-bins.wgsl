// Empties the bins before every 32nd step. Stamps repeat after 128 steps, and an old head would then look new.
import package::lib::buffers::{control, grid};
import package::lib::invocation::{GROUP, Invocation, number_of};

var<storage> bin_heads: array<vec4u>; // as in lib/buffers.wgsl, but four at a time

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let number = number_of(invocation);
  if (control.watch == 0 || 4 * number >= grid.bin_count) { return; }
  bin_heads[number] = vec4u(0);
}
