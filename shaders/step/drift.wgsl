// Moves every disc in its slot, and notes when one has moved half the skin since the neighbour list was built.
import package::lib::buffers::{anchors, capsules, carried, control, grid, motions, params, part, shapes, tally, ticks};
import package::lib::{arithmetic::longer, box::nearest, discs::{disc_in, update_disc}, drift::drift,
  invocation::{GROUP, Invocation, number_of}, tally::choose_copy};
import package::step::schedule::{now, running};

var<storage> stale: atomic<u32>; // as in lib/buffers.wgsl, but many invocations may write it

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = part.first + number_of(invocation);
  if (slot >= params.count || !running()) { return; }
  choose_copy(slot);
  let before = disc_in(slot);
  let disc = drift(before);
  update_disc(slot, before, disc);
  if (grid.on_demand != 0 && longer(nearest(disc.position - anchors[slot]), grid.skin >> 1)) {
    atomicStore(&stale, now().step_number);
  }
}
