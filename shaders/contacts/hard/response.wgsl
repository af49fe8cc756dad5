// How a contact answers, be it with a disc, a wall or an obstacle: the twins are in src/physics/hard/response.ts.
import package::lib::buffers::{carried, params};
import package::lib::{arithmetic::{ONE, dithered_share, limit_speed, muldiv, not_negative, scale, scale_biased, scale_vector}, box::place,
  discs::{Disc, LAST_HIT, TwoDiscs, carried_at, is_pinned, type_of}, hits::{DISC, note_hit}, structs::Surface,
  gather::gather_count, tally::COLLISIONS, variants::{HITS, INSTANT, INTERACTIONS, REACTS}};
import package::contacts::hard::{sag::{note_sag, resting_speed, rests_on, sag_after, sag_of, spring_impulse},
  trace::{ROUNDING, carried_by, fraction_of}};
import package::forces::reactions::note_collision;
import package::step::schedule::now;

const SETTLING_SHIFT = 2u;

struct Overlap { overlap: i32, closing: i32, arrival: i32, late: i32, pull_back: i32, pressing: i32, sag: i32, resting_speed: i32 }
struct Response { push: i32, impulse: i32, resting: bool, sag: i32, old: i32 }

// Its place in `params.interactions`, or -1 if these types have none.
fn interaction_of(a: u32, b: u32) -> i32 {
  for (var k = 0u; INTERACTIONS && k < params.interaction_count; k++) {
    if (all(params.interactions[k].types == vec2u(min(a, b), max(a, b)))) { return i32(k); }
  }
  return -1;
}

// Its place in `params.surfaces`, which is negative if the discs pass through each other.
fn surface_of_pair(a: Disc, b: Disc) -> i32 {
  if (is_pinned(a) && is_pinned(b)) { return -1; }
  if (!INTERACTIONS) { return 0; }
  let own = interaction_of(type_of(a), type_of(b));
  if (own < 0) { return 0; }
  return params.interactions[own].surface;
}

fn rebound(surface: Surface, closing: i32) -> i32 { return closing + scale(closing, surface.restitution); }

// `given` has the spring's part.
fn bounce_apart(surface: Surface, contact: Overlap, fresh: i32, given: Response) -> Response {
  var response = given;
  let closing = contact.closing + contact.late;
  response.impulse = max(given.impulse, rebound(surface, not_negative(closing)));
  let leaving = response.impulse - closing;
  let explained = min(fresh, contact.overlap - given.sag);
  let returned = scale(explained, surface.restitution);
  let wanted = contact.overlap - given.sag + returned;
  let range = 2 * scale(leaving, params.look_back);
  var flown = min(wanted, range);
  if (contact.pull_back != 0 && flown > 0) {
    var lag = fraction_of(wanted, range);
    if (contact.pull_back > 0) { lag = min(lag, fraction_of(leaving, 2 * contact.pull_back)); }
    let slowed = scale(contact.pull_back, lag);
    response.impulse -= 2 * slowed;
    flown = 2 * carried_by(leaving - slowed, lag);
  }
  let parting = select(params.parting, 0, contact.pull_back > 0 && contact.overlap <= params.slop);
  response.push = flown + clamp(wanted - flown, 0, parting + explained - returned);
  return response;
}

fn respond(surface: Surface, contact: Overlap) -> Response {
  let closing = contact.closing;
  let fresh = min(contact.overlap, scale(not_negative(closing), params.look_back));
  var response = Response(0, 0, false, 0, contact.overlap - fresh);
  if (rests_on(surface)) {
    let sunk = scale(contact.arrival, params.dt);
    response.resting = closing < contact.resting_speed && closing > -contact.resting_speed;
    response.sag = sag_after(contact.sag, min(contact.overlap, params.deepest_sag), sunk, response.resting);
    response.impulse = spring_impulse(response.sag, closing);
    if (response.resting) {
      response.push = min(contact.overlap - response.sag, params.parting);
      if (contact.overlap <= sunk + ROUNDING && (contact.arrival >> SETTLING_SHIFT) > contact.pressing) {
        response.impulse = max(response.impulse, rebound(surface, not_negative(min(closing, contact.arrival))));
      }
      return response;
    }
  }
  return bounce_apart(surface, contact, fresh, response);
}

fn respond_to_fixed(disc: Disc, surface: Surface, overlap: i32, closing: i32, arrival: i32, late: i32, pull_back: i32) -> Response {
  let sag = sag_of(disc, surface);
  let response = respond(surface, Overlap(overlap, closing, arrival, late, pull_back, not_negative(pull_back), sag, resting_speed(sag)));
  note_sag(disc, response.sag);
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
  gather_count(COLLISIONS, 1);
  if (INSTANT) { // soft contacts of one disc run at once, so `settle` writes this for them
    carried[carried_at(a, LAST_HIT)] = now().step_number;
    carried[carried_at(b, LAST_HIT)] = now().step_number;
  }
  if (REACTS) { note_collision(a, b, impulse); }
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
