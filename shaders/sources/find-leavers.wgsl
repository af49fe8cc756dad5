// Lists the discs that have left. Every other disc marks the candidates whose room it takes.
// The twins are in src/physics/sources/exchange.ts.
import package::lib::buffers::{candidates, carried, control, motions, offers, params, part, population, rings, shapes, starts, tally, ticks};
import package::lib::{arithmetic::{magnitude, shorter}, box::{is_past_open_wall, nearest},
  discs::{disc_in, is_pinned, type_of}, invocation::{GROUP, Invocation, number_of}, structs::REMOVES,
  tally::{REMOVED, choose_copy, count_up}, variants::TABLES};
import package::contacts::hard::response::interaction_of;
import package::sources::{offers::{candidate_at, offer_at}, sinks::{has_met_sink, is_in_sink}};
import package::step::schedule::{finishing, now};

fn has_left(slot: u32) -> bool {
  let at = shapes[slot].position;
  let removes = (now().flags & REMOVES) != 0;
  if (params.sink_count == 0) { return removes && is_past_open_wall(at); }
  let disc = disc_in(slot);
  let start = starts[disc.index] - 1;
  starts[disc.index] = vec2i(0);
  if (is_past_open_wall(at) || is_in_sink(at)) { return removes; }
  return has_met_sink(disc, start);
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = part.first + number_of(invocation);
  if (slot >= params.count || !finishing()) { return; }
  let shape = shapes[slot];
  if (has_left(slot) && !is_pinned(disc_in(slot))) {
    shapes[slot].radius = 0; // by which `exchange` knows it
    atomicStore(&population.words[rings.candidates + atomicAdd(&population.leavers, 1)], slot);
    choose_copy(slot);
    count_up(REMOVED, 1);
    return;
  }
  for (var source = 0u; source < rings.offers; source++) {
    let offer = offer_at(source);
    if (any(shape.position + shape.radius < offer.zone.xy) || any(shape.position - shape.radius > offer.zone.zw)) { continue; }
    for (var k = offer.first; k < offer.first + offer.count; k++) {
      let candidate = candidate_at(k);
      let apart = nearest(shape.position - candidate.position);
      let reach = shape.radius + offer.radius.y;
      if (!TABLES && !shorter(apart, reach)) { continue; }
      let own = interaction_of(type_of(disc_in(slot)), offer.disc_type);
      let interaction = params.interactions[own & 63];
      if (own >= 0 && shorter(apart, interaction.core)) {
        atomicMax(&population.words[k], u32(reach));
      } else if ((own < 0 || interaction.surface >= 0) && shorter(apart, reach)) {
        atomicMax(&population.words[k], u32(reach + 1 - magnitude(apart)));
      }
    }
  }
}
