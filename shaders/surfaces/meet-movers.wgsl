// After the contacts: every disc against the obstacles that move or hold it inside.
import package::lib::buffers::{carried, control, motions, movers, params, part, rings, shapes, starts, tally, ticks};
import package::lib::{discs::{disc_in, is_pinned, update_disc}, invocation::{GROUP, Invocation, number_of},
  tally::choose_copy};
import package::step::schedule::finishing;
import package::surfaces::movers::meet_movers;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = part.first + number_of(invocation);
  if (slot >= params.count || !finishing()) { return; }
  choose_copy(slot);
  let disc = disc_in(slot);
  if (is_pinned(disc)) { return; }
  update_disc(slot, disc, meet_movers(disc, starts[disc.index] - 1));
}
