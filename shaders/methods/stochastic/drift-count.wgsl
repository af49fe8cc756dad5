// Moves every disc, and counts it into its bin.
import package::lib::buffers::{bin_counts, capsules, carried, control, grid, motions, params, part, places, shapes, tally, ticks};
import package::lib::{drift::{drift_slot, end_drift}, invocation::{GROUP, Invocation, number_of}};
import package::sort::{counting::count_disc, grid_plan::bin_of};
import package::step::schedule::running;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = part.first + number_of(invocation);
  if (!running()) { return; }
  if (slot < params.count) {
    let disc = drift_slot(slot);
    count_disc(slot, bin_of(disc.position, disc.radius));
  }
  end_drift(slot);
}
