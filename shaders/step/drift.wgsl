// Moves every disc in its slot, and notes when one has moved half the skin since the neighbour list was built.
import package::lib::buffers::{anchors, capsules, carried, control, grid, motions, params, part, shapes, tally, ticks};
import package::lib::{arithmetic::longer, box::nearest, drift::{drift_slot, end_drift}, invocation::{GROUP, Invocation, number_of}};
import package::step::schedule::{now, running};

var<storage> stale: atomic<u32>; // as in lib/buffers.wgsl, but many invocations may write it

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = part.first + number_of(invocation);
  if (!running()) { return; }
  if (slot < params.count) { note_stale(slot, drift_slot(slot).position); }
  end_drift(slot);
}

fn note_stale(slot: u32, position: vec2i) {
  if (grid.on_demand != 0 && longer(nearest(position - anchors[slot]), grid.skin >> 1)) {
    atomicStore(&stale, now().step_number);
  }
}
