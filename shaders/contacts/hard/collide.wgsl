// The contact rule: the twin of src/physics/hard/collide.ts. Disc a has the lower priority.
import package::lib::buffers::params;
import package::lib::{arithmetic::{component, direction, limit_speed, not_negative, scale, scale_vector, shorter, wide_product},
  box::nearest, discs::{Disc, TwoDiscs, is_pinned}, pull::pull_against, random::GOLDEN, structs::Surface, sums::wide_times,
  gather::gather_wide, tally::{DEEP_CONTACTS, VIRIAL, count_up}, variants::{FORCES, PINNED}};
import package::contacts::hard::{
  response::{Overlap, count_collision, lighter_share, push_along, rebound, respond, share_impulse, share_of, surface_of_pair},
  sag::{flight_of, note_sag, resting_speed, rests_on, sag_after, sag_of},
  trace::{carried_by, fraction_of, over_square, path_along, since_entering}};

// How two discs part. `normal` points from a to b. An even push moves both alike, whatever their masses.
struct Parting { normal: vec2i, push: i32, impulse: i32, sag: i32, is_even: bool }

fn pull_on(disc: Disc, ahead: i32, normal: vec2i) -> i32 {
  if (is_pinned(disc)) { return 0; }
  return pull_against(disc, ahead, normal);
}

fn pull_between(a: Disc, b: Disc, depth: i32, normal: vec2i) -> i32 {
  if (!FORCES && !PINNED) { return 0; }
  return limit_speed(vec2i(pull_on(a, depth >> 1, -normal) + pull_on(b, depth >> 1, normal))).x;
}

// Where the discs first touched. It has no normal if that cannot be traced.
fn traced(surface: Surface, a: Disc, b: Disc, d: vec2i, sags: vec2i) -> Parting {
  let velocity = a.velocity - b.velocity;
  let path = path_along(velocity);
  let since = since_entering(path, -d, a.radius + b.radius);
  let back = scale_vector(since, path.heading);
  let normal = direction(d + back).unit;
  let closing = component(velocity, normal);
  if (since == 0 || closing <= 0 || closing < resting_speed(max(sags.x, sags.y))) { return Parting(); }

  var depth = not_negative(component(back, normal));
  var gained = 0;
  let pull_back = pull_between(a, b, depth, normal);
  if (pull_back != 0) {
    let lag = fraction_of(since, path.length);
    gained = scale(pull_back, lag);
    if (gained >= closing) { return Parting(); }
    depth = not_negative(depth - carried_by(gained, lag));
  }
  var sag = 0;
  if (rests_on(surface)) { sag = sag_after(min(sags.x, sags.y), min(depth, params.deepest_sag), depth, false); }
  let push = min(rebound(surface, depth), min(params.size.x, params.size.y));
  return Parting(normal, push, rebound(surface, over_square(closing, normal) - gained), sag, false);
}

// Where the step found them.
fn in_place(surface: Surface, a: Disc, b: Disc, d: vec2i, sags: vec2i) -> Parting {
  let reach = a.radius + b.radius;
  let coincide = all(d == vec2i(0));
  let line = direction(select(d, vec2i(1 << 23, bitcast<i32>((a.priority + b.priority) * GOLDEN) >> 8), coincide));
  var contact = Overlap();
  contact.overlap = reach - select(line.length, 0, coincide);
  if (contact.overlap <= 0) { return Parting(); }
  contact.closing = component(a.velocity - b.velocity, line.unit);
  contact.pull_back = pull_between(a, b, contact.overlap, line.unit);
  if (rests_on(surface)) {
    contact.arrival = component(flight_of(a) - flight_of(b), line.unit);
    var free = a;
    if (is_pinned(a)) { free = b; }
    contact.pressing = abs(pull_against(free, 0, line.unit));
    contact.sag = min(sags.x, sags.y);
    contact.resting_speed = resting_speed(max(sags.x, sags.y));
  }
  let response = respond(surface, contact);
  if (response.old > (reach >> 4)) { count_up(DEEP_CONTACTS, 1); }
  let is_even = response.resting && response.sag > 0 && !is_pinned(a) && !is_pinned(b);
  return Parting(line.unit, response.push, response.impulse, response.sag, is_even);
}

fn collide(a: Disc, b: Disc) -> TwoDiscs {
  var after = TwoDiscs(a, b);
  let place = surface_of_pair(a, b);
  let d = nearest(b.position - a.position);
  let reach = a.radius + b.radius;
  if (place < 0 || !shorter(d, reach)) { return after; }
  let surface = params.surfaces[place];
  let sags = vec2i(sag_of(a, surface), sag_of(b, surface));
  var parting = traced(surface, a, b, d, sags);
  if (all(parting.normal == vec2i(0))) { parting = in_place(surface, a, b, d, sags); }
  note_sag(a, parting.sag);
  note_sag(b, parting.sag);

  if (parting.push > 0) {
    let shares = vec2i(share_of(a, b, parting.push), share_of(b, a, parting.push));
    let pushes = select(shares, vec2i((parting.push + 1) >> 1), parting.is_even);
    after.a = push_along(a, pushes.x, -parting.normal);
    after.b = push_along(b, pushes.y, parting.normal);
  }
  if (parting.impulse == 0) { return after; }
  if (parting.impulse > 0) {
    count_collision(after.a, after.b, parting.impulse, parting.normal);
    let light = lighter_share(a, b, parting.impulse);
    gather_wide(VIRIAL, wide_times(wide_product(u32(light.x), u32(light.y)), u32(reach)));
  }
  return share_impulse(after.a, after.b, parting.impulse, parting.normal);
}
