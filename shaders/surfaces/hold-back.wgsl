// After a step among obstacles: a disc that was pushed across a segment goes back to where it began.
import package::lib::buffers::{capsules, carried, control, motions, params, part, shapes, starts, tally};
import package::lib::{discs::{disc_in, update_disc}, invocation::{GROUP, Invocation, number_of}};
import package::surfaces::obstacles::hold_back;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = part.first + number_of(invocation);
  if (slot >= params.count || control.stall != 0) { return; }
  let disc = disc_in(slot);
  let start = starts[disc.index] - 1;
  if (start.x < 0) { return; } // no step has run since the last check
  if (params.sink_count == 0) { starts[disc.index] = vec2i(0); } // or else `find-leavers` checks it last
  update_disc(slot, disc, hold_back(disc, start));
}
