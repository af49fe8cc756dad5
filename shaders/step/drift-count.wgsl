// Moves every disc and counts it into its bin, for the methods that sort in every step.
import package::lib::buffers::{bin_counts, capsules, carried, control, grid, motions, params, part, shapes, tally, ticks, unsorted_motions, unsorted_shapes};
import package::lib::{discs::disc_in, drift::drift, invocation::{GROUP, Invocation, number_of}, tally::choose_copy};
import package::sort::counting::count_disc;
import package::step::schedule::running;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = part.first + number_of(invocation);
  if (slot >= params.count || !running()) { return; }
  choose_copy(slot);
  count_disc(slot, drift(disc_in(slot)));
}
