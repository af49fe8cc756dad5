// How a contact answers, be it with a disc, a wall or an obstacle: the twins are in src/model/contact.ts.
import package::lib::{arithmetic::{limit_speed, muldiv, not_negative, scale, scale_vector}, box::place, buffers::params,
  discs::{Disc, TwoDiscs}, tally::note_collision, trace::ROUNDING, variants::RULES};

const SETTLING = 4;

struct Response { push: i32, impulse: i32, resting: bool, old: i32 }

fn rebound(restitution: i32, closing: i32) -> i32 { return closing + scale(closing, restitution); }

fn respond(restitution: i32, resting_speed: i32, overlap: i32, closing: i32) -> Response {
  let approach = not_negative(closing);
  let fresh = min(overlap, scale(approach, params.look_back));
  if (closing < resting_speed && closing > -resting_speed) {
    let held = min(overlap, params.slop);
    let spring = scale(held * params.per_step, params.spring_share);
    return Response(overlap - held, clamp(closing + (spring >> 2), 0, spring), true, overlap - fresh);
  }
  return Response(overlap + scale(fresh, restitution), rebound(restitution, approach), false, overlap - fresh);
}

fn respond_to_fixed(restitution: i32, resting_speed: i32, overlap: i32, closing: i32, pull: i32) -> Response {
  var response = respond(restitution, resting_speed, overlap, closing);
  if (RULES > 1 && response.resting && response.old <= ROUNDING && closing > not_negative(SETTLING * pull)) {
    response.impulse = rebound(restitution, closing);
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
fn share_of(disc: Disc, other: Disc, amount: i32) -> i32 { return muldiv(amount, other.mass, disc.mass + other.mass); }

// `normal` points from a to b.
fn exchange_impulse(a: Disc, b: Disc, impulse: i32, normal: vec2i) -> TwoDiscs {
  note_collision(a.index, b.index);
  return TwoDiscs(apply_impulse(a, share_of(a, b, impulse), -normal), apply_impulse(b, share_of(b, a, impulse), normal));
}
