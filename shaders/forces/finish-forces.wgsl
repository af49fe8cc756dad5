// The last that a step does to each disc: the late share of its force, and its reaction.
import package::lib::buffers::{carried, control, motions, params, shapes, tally, ticks};
import package::lib::{discs::{disc_in, is_pinned}, invocation::{GROUP, Invocation, number_of}, variants::{RANGED, REACTS}};
import package::forces::{kicks::{force_on, kicked}, reactions::react};
import package::step::schedule::finishing;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot >= params.count || !finishing()) { return; }
  let disc = disc_in(slot);
  if (RANGED && !is_pinned(disc)) {
    motions[slot].velocity = kicked(disc, force_on(disc), params.late);
  }
  if (REACTS) { react(disc); }
}
