// The contact rule: the twin of src/physics/hard/collide.ts. Disc a has the lower priority.
import package::lib::buffers::params;
import package::lib::{arithmetic::{component, direction, not_negative, scale_vector, shorter, wide_product}, box::nearest,
  discs::{Disc, TwoDiscs}, random::GOLDEN, structs::Surface, sums::wide_times,
  tally::{DEEP_CONTACTS, VIRIAL, add_up, count_up}};
import package::contacts::hard::{response::{exchange_impulse, lighter_share, push_along, rebound, respond, share_of, surface_of_pair},
  trace::{over_square, path_along, since_entering}};

// How two discs part. `normal` points from a to b.
struct Parting { normal: vec2i, push: i32, impulse: i32 }

// Where the discs first touched. It has no impulse if that cannot be traced.
fn traced(surface: Surface, d: vec2i, velocity: vec2i, reach: i32) -> Parting {
  let path = path_along(velocity);
  let since = since_entering(path, -d, reach);
  let back = scale_vector(since, path.heading);
  let normal = direction(d + back).unit;
  let closing = component(velocity, normal);
  if (since == 0 || closing <= 0 || closing < surface.resting_speed) { return Parting(); }
  let push = rebound(surface, not_negative(component(back, normal)));
  return Parting(normal, min(push, min(params.size.x, params.size.y)), rebound(surface, over_square(closing, normal)));
}

// Where the step found them.
fn in_place(surface: Surface, d: vec2i, velocity: vec2i, reach: i32, priorities: u32) -> Parting {
  let coincide = all(d == vec2i(0));
  let line = direction(select(d, vec2i(1 << 23, bitcast<i32>(priorities * GOLDEN) >> 8), coincide));
  let overlap = reach - select(line.length, 0, coincide);
  if (overlap <= 0) { return Parting(); }
  let response = respond(surface, overlap, component(velocity, line.unit));
  if (response.old > (reach >> 4)) { count_up(DEEP_CONTACTS, 1); }
  return Parting(line.unit, response.push, response.impulse);
}

fn collide(a: Disc, b: Disc) -> TwoDiscs {
  var after = TwoDiscs(a, b);
  let place = surface_of_pair(a, b);
  if (place < 0) { return after; }
  let surface = params.surfaces[place];
  let d = nearest(b.position - a.position);
  let reach = a.radius + b.radius;
  var parting = Parting();
  if (shorter(d, reach)) { parting = traced(surface, d, a.velocity - b.velocity, reach); }
  if (parting.impulse == 0) { parting = in_place(surface, d, a.velocity - b.velocity, reach, a.priority + b.priority); }

  if (parting.push > 0) {
    after.a = push_along(a, share_of(a, b, parting.push), -parting.normal);
    after.b = push_along(b, share_of(b, a, parting.push), parting.normal);
  }
  if (parting.impulse == 0) { return after; }
  let light = lighter_share(a, b, parting.impulse);
  add_up(VIRIAL, wide_times(wide_product(u32(light.x), u32(light.y)), u32(reach)));
  return exchange_impulse(after.a, after.b, parting.impulse, parting.normal);
}
