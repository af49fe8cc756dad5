// How a contact answers, be it with a disc, a wall or an obstacle: the twins are in src/physics/hard/response.ts.
import package::lib::buffers::{carried, params};
import package::lib::{arithmetic::{ONE, dithered_share, limit_speed, muldiv, not_negative, scale, scale_biased, scale_vector}, box::place,
  discs::{DISC_TYPE, Disc, LAST_HIT, TwoDiscs, carried_at, is_pinned}, hits::{DISC, note_hit}, structs::Surface,
  tally::{COLLISIONS, count_up}, variants::{HITS, INTERACTIONS}};
import package::contacts::hard::trace::ROUNDING;
import package::step::schedule::now;

const SETTLING = 4;

struct Response { push: i32, impulse: i32, resting: bool, old: i32 }

// Its place in `params.surfaces`, which is negative if discs of these types pass through each other.
fn surface_between(a: u32, b: u32) -> i32 {
  for (var k = 0u; INTERACTIONS && k < params.interaction_count; k++) {
    if (all(params.interactions[k].types == vec2u(min(a, b), max(a, b)))) { return params.interactions[k].surface; }
  }
  return 0;
}

fn surface_of_pair(a: Disc, b: Disc) -> i32 {
  if (is_pinned(a) && is_pinned(b)) { return -1; }
  if (!INTERACTIONS) { return 0; }
  return surface_between(carried[carried_at(a, DISC_TYPE)], carried[carried_at(b, DISC_TYPE)]);
}

fn rebound(surface: Surface, closing: i32) -> i32 { return closing + scale(closing, surface.restitution); }

fn respond(surface: Surface, overlap: i32, closing: i32) -> Response {
  let approach = not_negative(closing);
  let fresh = min(overlap, scale(approach, params.look_back));
  if (closing < surface.resting_speed && closing > -surface.resting_speed) {
    let held = min(overlap, params.slop);
    let spring = scale(held * params.per_step, params.spring_share);
    return Response(overlap - held, clamp(closing + (spring >> 2), 0, spring), true, overlap - fresh);
  }
  return Response(overlap + scale(fresh, surface.restitution), rebound(surface, approach), false, overlap - fresh);
}

fn respond_to_fixed(surface: Surface, overlap: i32, closing: i32, pull: i32) -> Response {
  var response = respond(surface, overlap, closing);
  if (response.resting && response.old <= ROUNDING && closing > not_negative(SETTLING * pull)) {
    response.impulse = rebound(surface, closing);
  }
  return response;
}

fn push_along(given: Disc, push: i32, normal: vec2i) -> Disc {
  var disc = given;
  disc.position = place(disc.position + scale_vector(push, normal));
  return disc;
}

fn apply_impulse(given: Disc, impulse: i32, normal: vec2i) -> Disc {
  var disc = given;
  disc.velocity = limit_speed(disc.velocity + scale_vector(impulse, normal));
  return disc;
}

// What a disc takes of a push or an impulse between itself and another, so that momentum is kept.
fn share_of(disc: Disc, other: Disc, amount: i32) -> i32 {
  if (is_pinned(disc) || is_pinned(other)) { return select(amount, 0, is_pinned(disc)); }
  return muldiv(amount, other.mass, disc.mass + other.mass);
}

// The mass of the disc that an impulse moves more, and its share: their product is the momentum.
fn lighter_share(a: Disc, b: Disc, impulse: i32) -> vec2i {
  if (is_pinned(a) || is_pinned(b)) { return vec2i(select(a.mass, b.mass, is_pinned(a)), impulse); }
  return vec2i(min(a.mass, b.mass), muldiv(impulse, max(a.mass, b.mass), a.mass + b.mass));
}

// `normal` points from a to b.
fn count_collision(a: Disc, b: Disc, impulse: i32, normal: vec2i) {
  count_up(COLLISIONS, 1);
  carried[carried_at(a, LAST_HIT)] = now().step_number;
  carried[carried_at(b, LAST_HIT)] = now().step_number;
  if (!HITS) { return; }
  let light = lighter_share(a, b, impulse);
  var noted = a;
  noted.mass = light.x;
  note_hit(DISC, noted, b, 0, a.position + scale_vector(a.radius, normal), light.y);
}

fn share_impulse(a: Disc, b: Disc, impulse: i32, normal: vec2i) -> TwoDiscs {
  let dither = now().dither;
  let change = 2 * scale_vector(scale_biased(impulse, ONE / 2, dither), normal);
  var share = change >> vec2u(1);
  if (is_pinned(a) || is_pinned(b)) {
    share = select(change, vec2i(0), is_pinned(a));
  } else if (a.mass != b.mass) {
    share = vec2i(dithered_share(change.x, b.mass, a.mass, dither), dithered_share(change.y, b.mass, a.mass, dither));
  }
  var after = TwoDiscs(a, b);
  after.a.velocity = limit_speed(a.velocity - share);
  after.b.velocity = limit_speed(b.velocity + change - share);
  return after;
}

fn exchange_impulse(a: Disc, b: Disc, impulse: i32, normal: vec2i) -> TwoDiscs {
  count_collision(a, b, impulse, normal);
  return share_impulse(a, b, impulse, normal);
}
