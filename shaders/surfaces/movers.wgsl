// The twin of src/physics/surfaces/movers.ts.
import package::lib::buffers::{control, movers, params, rings};
import package::lib::{arithmetic::{ONE, component, crosswise, direction, magnitude, not_negative, scale, scale_vector, turned},
  box::{nearest, place}, discs::Disc, pull::pull_against};
import package::contacts::hard::{response::{rebound, respond_to_fixed}, sag::{flight_of, resting_speed, rests_on, sag_of},
  trace::{ROUNDING, carried_by, closing_at_touch, fraction_of, half_chord, is_brisk}};
import package::surfaces::obstacles::{Bounce, Touch, bounce_off, hides, no_touch, passes, surface_of, touch_on, towards};

// This step's entries of `movers`: go on from the first while `is_mover`.
fn first_mover() -> u32 { return (control.step & (rings.steps - 1)) * rings.movers; }
fn is_mover(entry: u32) -> bool { return movers[entry].capsule.length >= 0; }

fn signed_fraction(part: i32, whole: i32) -> i32 {
  let size = fraction_of(abs(part), whole);
  return select(size, -size, part < 0);
}

// Along and across.
fn seen_from(start: vec2i, heading: vec2i, at: vec2i) -> vec2i {
  return vec2i(component(at - start, heading), crosswise(at - start, heading));
}

fn meets_zone(zone: vec4i, at: vec2i, origin: vec2i, radius: i32) -> bool {
  return all(max(at, origin) + radius >= zone.xy) && all(min(at, origin) - radius <= zone.zw);
}

// Where a move entered (`way` 1) or left (-1) a circle about the origin, or `otherwise` if it did not.
fn crossing(at: vec2i, was: vec2i, radius: i32, way: i32, otherwise: vec2i) -> vec2i {
  let path = direction(at - was);
  let chord = half_chord(radius, crosswise(at, path.unit));
  let since = component(at, path.unit) + way * chord;
  return select(otherwise, at - scale_vector(since, path.unit), chord > 0 && since > 0 && since <= path.length + ROUNDING);
}

// There is none unless its overlap is above 0. `velocity` is the surface's.
struct MoverTouch { touch: Touch, overlap: i32, velocity: vec2i }

fn touch_mover(disc: Disc, entry: u32, origin: vec2i) -> MoverTouch {
  if (!meets_zone(movers[entry].zone, disc.position, origin, disc.radius) || passes(disc, movers[entry].capsule.owner)) { return MoverTouch(); }
  let mover = movers[entry];
  let capsule = mover.capsule;
  var at = seen_from(capsule.start, capsule.heading, disc.position);
  var was = seen_from(mover.start_before, mover.heading_before, origin);
  let is_inside = mover.hollow != 0 && magnitude(was) < capsule.radius;
  let reach = select(capsule.radius + disc.radius, not_negative(capsule.radius - disc.radius), is_inside);
  if (is_inside && magnitude(at) <= reach) { return MoverTouch(); }

  var outward = vec2i(0, select(ONE, -ONE, was.y < 0));
  var overlap = reach - select(at.y, -at.y, was.y < 0);
  var end = 0;
  var on_face = false;
  if (capsule.length > 0) {
    if (overlap <= 0) { return MoverTouch(); }
    let met = at.x - scale(at.x - was.x, fraction_of(overlap, select(was.y - at.y, at.y - was.y, was.y < 0)));
    end = clamp(met, 0, capsule.length);
    on_face = met == end;
  }
  if (!on_face) {
    at.x -= end;
    was.x -= end;
    let before = direction(was);
    let was_clear = select(before.length >= reach, before.length <= reach, is_inside);
    let has_passed = !is_inside && !was_clear && component(at, before.unit) < (reach >> 1);
    var point = select(at, was, has_passed);
    if (was_clear) { point = crossing(at, was, reach, select(1, -1, is_inside), point); }
    outward = direction(point).unit;
    overlap = select(reach - component(at, outward), component(at, outward) - reach, is_inside);
  }
  var touch = touch_on(capsule, entry, end, outward);
  if (is_inside) { touch.normal = -touch.normal; }
  let arm = touch.point - capsule.start;
  let turning = vec2i(-scale(mover.turn, signed_fraction(arm.y, mover.span)), scale(mover.turn, signed_fraction(arm.x, mover.span)));
  return MoverTouch(touch, overlap, mover.velocity + turning);
}

fn answer_mover(disc: Disc, found: MoverTouch) -> Disc {
  let touch = found.touch;
  let surface = surface_of(touch.owner);
  let pull_back = pull_against(disc, found.overlap, touch.normal);
  let closing = towards(touch, disc.velocity - found.velocity);
  var bounce = Bounce(0, 0, closing, found.overlap, crosswise(found.velocity, touch.normal));
  let deepest = scale(closing, params.look_back);
  if (is_brisk(closing, resting_speed(sag_of(disc, surface)), pull_back) && found.overlap <= deepest + ROUNDING) {
    let lag = fraction_of(found.overlap, deepest);
    bounce.closing = closing_at_touch(closing, lag, 0, pull_back);
    bounce.impulse = rebound(surface, bounce.closing);
    bounce.push = max(found.overlap, carried_by(bounce.impulse, lag));
  } else {
    var arrival = 0;
    if (rests_on(surface)) { arrival = towards(touch, flight_of(disc) - found.velocity); }
    let response = respond_to_fixed(disc, surface, found.overlap, closing, arrival, 0, pull_back);
    bounce.push = response.push;
    bounce.impulse = response.impulse;
  }
  return bounce_off(disc, touch, bounce);
}

fn came_from(disc: Disc, start: vec2i) -> vec2i { return disc.position - nearest(disc.position - start); }

// Where a disc that is still across a mover goes back to, and otherwise where it is.
fn carry_along(disc: Disc, start: vec2i) -> vec2i {
  for (var entry = first_mover(); is_mover(entry); entry++) {
    let mover = movers[entry];
    let capsule = mover.capsule;
    if (!meets_zone(mover.zone, disc.position, came_from(disc, start), 0) || passes(disc, capsule.owner)) { continue; }
    let at = seen_from(capsule.start, capsule.heading, disc.position);
    let was = seen_from(mover.start_before, mover.heading_before, came_from(disc, start));
    let along = vec2(at.x, was.x);
    let slack = disc.radius >> 2;
    var has_crossed = capsule.length > 0 && (at.y ^ was.y) < 0 && any(along + slack >= vec2i(0)) && any(along - slack <= vec2i(capsule.length));
    if (mover.hollow != 0) { has_crossed = (magnitude(at) < capsule.radius) != (magnitude(was) < capsule.radius); }
    if (has_crossed) { return place(capsule.start + turned(was, capsule.heading)); }
  }
  return disc.position;
}

// The first pass finds the support, and the second answers. They are one loop, as compilers copy `touch_mover` into each call.
fn meet_movers(given: Disc, start: vec2i) -> Disc {
  var disc = given;
  var support = MoverTouch(no_touch(), 0, vec2i(0));
  for (var answers = 0; answers < 2; answers++) {
    for (var entry = first_mover(); is_mover(entry); entry++) {
      let found = touch_mover(disc, entry, came_from(disc, start));
      if (answers == 0 && found.overlap > support.overlap) { support = found; }
      if (answers == 1 && found.overlap > 0 && !hides(support.touch, found.touch, disc.radius)) { disc = answer_mover(disc, found); }
    }
    if (support.overlap == 0) { return disc; }
  }
  disc.position = carry_along(disc, start);
  return disc;
}
