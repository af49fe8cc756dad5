// Lists the discs that have left. Every other disc marks the candidates for which it leaves no room.
// The twins are in src/physics/sources/exchange.ts.
import package::lib::buffers::{candidates, carried, control, motions, offers, params, part, population, rings, shapes, tally, ticks};
import package::lib::{arithmetic::shorter, box::{is_past_open_wall, nearest},
  discs::{DISC_TYPE, carried_at, disc_in, is_pinned}, invocation::{GROUP, Invocation, number_of}, structs::REMOVES,
  tally::{REMOVED, choose_copy, count_up}};
import package::contacts::hard::response::surface_between;
import package::sources::offers::{candidate_at, offer_at};
import package::step::schedule::{finishing, now};

fn has_left(at: vec2i) -> bool {
  var left = is_past_open_wall(at);
  for (var k = 0u; k < params.sink_count; k++) { left = left || (all(at >= params.sinks[k].xy) && all(at <= params.sinks[k].zw)); }
  return left;
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = part.first + number_of(invocation);
  if (slot >= params.count || !finishing()) { return; }
  let shape = shapes[slot];
  if ((now().flags & REMOVES) != 0 && has_left(shape.position) && !is_pinned(disc_in(slot))) {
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
      if (!shorter(nearest(shape.position - candidate.position), shape.radius + candidate.radius)) { continue; }
      let disc_type = carried[carried_at(disc_in(slot), DISC_TYPE)];
      if (surface_between(disc_type, candidate.disc_type) >= 0) { atomicStore(&population.words[k], 1); }
    }
  }
}
