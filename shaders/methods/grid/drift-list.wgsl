// Moves every disc, and puts it into the list of its bin.
import package::lib::buffers::{bin_heads, capsules, carried, control, grid, links, motions, params, part, shapes, tally, ticks};
import package::lib::{drift::{drift_slot, end_drift}, invocation::{GROUP, Invocation, number_of}};
import package::methods::grid::bin_lists::list_disc;
import package::step::schedule::running;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = part.first + number_of(invocation);
  if (!running()) { return; }
  if (slot < params.count) {
    let disc = drift_slot(slot);
    list_disc(slot, disc.position, disc.radius);
  }
  end_drift(slot);
}
