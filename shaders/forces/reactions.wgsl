// The twin of src/physics/forces/reactions.ts. The claims lie in the tally, which every stage with a collision binds.
import package::lib::buffers::{carried, params, tally};
import package::lib::{arithmetic::{mass_root, muldiv, scale}, discs::{DISC_TYPE, Disc, carried_at, is_pinned, type_of}, random::draw};
import package::contacts::hard::response::interaction_of;
import package::step::schedule::now;

fn claim_on(index: u32) -> u32 { return atomicLoad(&tally.words[params.claims_word + index]); }
fn clear_claim(disc: Disc) { atomicStore(&tally.words[params.claims_word + disc.index], 0); }

fn impact_of(a: Disc, b: Disc, impulse: i32) -> i32 {
  var reduced = muldiv(a.mass, b.mass, a.mass + b.mass);
  if (is_pinned(a) || is_pinned(b)) { reduced = select(a.mass, b.mass, is_pinned(a)); }
  return scale(impulse, mass_root(reduced));
}

fn note_collision(a: Disc, b: Disc, impulse: i32) {
  let place = interaction_of(type_of(a), type_of(b));
  if (place < 0) { return; }
  let own = params.interactions[place];
  let is_first = select(type_of(a) < type_of(b), a.priority < b.priority, type_of(a) == type_of(b));
  let sides = select(vec4u(b.priority, a.priority, b.index, a.index), vec4u(a.priority, b.priority, a.index, b.index), is_first);
  if ((draw(now().key, ~sides.x, sides.y) >> 10) >= own.chance || impact_of(a, b, impulse) < own.least_impact) { return; }
  for (var side = 0u; side < 2; side++) {
    if (own.become_types[side] == own.types[side]) { continue; }
    atomicMax(&tally.words[params.claims_word + sides[2 + side]], ((sides[3 - side] << 7) | (u32(place) << 1) | side) + 1);
  }
}

fn react(disc: Disc) {
  if (claim_on(disc.index) == 0) { return; }
  let held = claim_on(disc.index) - 1;
  let side = held & 1;
  let own = params.interactions[(held >> 1) & 63];
  if (own.become_types[1 - side] != own.types[1 - side] && ((claim_on(held >> 7) - 1) >> 7) != disc.index) { return; }
  let at = carried_at(disc, DISC_TYPE);
  carried[at] = own.become_types[side];
}
