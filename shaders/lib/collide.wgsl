// The contact rule: the twin of collide in src/model/contact.ts. Disc a has the lower priority.
import package::lib::{arithmetic::{component, direction, wide_product}, box::nearest, buffers::params, discs::{Disc, TwoDiscs},
  random::GOLDEN, response::{exchange_impulse, push_along, respond, share_of}, sums::wide_times,
  tally::{DEEP_CONTACTS, VIRIAL, add_up, count_up}};

fn collide(a: Disc, b: Disc) -> TwoDiscs {
  var after = TwoDiscs(a, b);
  let d = nearest(b.position - a.position);
  let reach = a.radius + b.radius;
  let coincide = all(d == vec2i(0));
  let line = direction(select(d, vec2i(1 << 23, bitcast<i32>((a.priority + b.priority) * GOLDEN) >> 8), coincide));
  let overlap = reach - select(line.length, 0, coincide);
  if (overlap <= 0) { return after; }

  let normal = line.unit;
  let response = respond(params.restitution, params.resting_speed, overlap, component(a.velocity - b.velocity, normal));
  if (response.old > (reach >> 4)) { count_up(DEEP_CONTACTS, 1); }
  if (response.push > 0) {
    after.a = push_along(a, share_of(a, b, response.push), -normal);
    after.b = push_along(b, share_of(b, a, response.push), normal);
  }
  if (response.impulse == 0) { return after; }
  add_up(VIRIAL, wide_times(wide_product(u32(a.mass), u32(share_of(a, b, response.impulse))), u32(reach)));
  return exchange_impulse(after.a, after.b, response.impulse, normal);
}
