// How a contact answers, be it with a disc, a wall or an obstacle: the twins are in src/physics/hard/response.ts.
import package::lib::buffers::{carried, params};
import package::lib::{arithmetic::{limit_speed, muldiv, not_negative, scale, scale_vector}, box::place,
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

// `normal` points from a to b.
fn count_collision(a: Disc, b: Disc, impulse: i32, normal: vec2i) {
  count_up(COLLISIONS, 1);
  carried[carried_at(a, LAST_HIT)] = now().step_number;
  carried[carried_at(b, LAST_HIT)] = now().step_number;
  if (!HITS) { return; }
  var two = TwoDiscs(a, b);
  if (is_pinned(a)) { two = TwoDiscs(b, a); }
  let at = two.a.position + scale_vector(two.a.radius, select(normal, -normal, is_pinned(a)));
  note_hit(DISC, two.a, two.b, 0, at, share_of(two.a, two.b, impulse));
}

fn exchange_impulse(a: Disc, b: Disc, impulse: i32, normal: vec2i) -> TwoDiscs {
  count_collision(a, b, impulse, normal);
  return TwoDiscs(apply_impulse(a, share_of(a, b, impulse), -normal), apply_impulse(b, share_of(b, a, impulse), normal));
}
