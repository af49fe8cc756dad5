// Before a step among obstacles: the twin of `noteStarts` in src/backends/reference/engine.ts.
import package::lib::buffers::{control, motions, params, shapes, starts, ticks};
import package::lib::{box::place, invocation::{GROUP, Invocation, number_of}};
import package::step::schedule::running;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot >= params.count || !running()) { return; }
  starts[motions[slot].index] = place(shapes[slot].position) + 1;
}
