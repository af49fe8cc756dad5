// Among obstacles: the surface that a disc touched first answers first. The twin of src/physics/surfaces/sweep.ts.
import package::lib::buffers::{capsules, params};
import package::lib::{arithmetic::{ONE, component, crosswise, direction, scale, scale_vector, turned}, box::{place, wrap},
  discs::Disc, pull::pull_against};
import package::contacts::hard::{response::rebound, sag::{resting_speed, sag_of},
  trace::{Path, ROUNDING, carried_by, closing_at_touch, fraction_of, is_brisk, path_along, since_entering}};
import package::surfaces::{obstacles::{Bounce, NO_CAPSULE, Touch, bounce_off, first_entry, hides, lengthwise, next_entry, no_touch, passes, sideways, surface_of, touch_on, towards},
  walls::wall_contact};

const MOST_BOUNCES = 4;

// `since` is how far the disc has come since the touch, or 0 if it did not enter on its path.
struct Traced { since: i32, overlap: i32, touch: Touch }

fn trace_capsule(disc: Disc, path: Path, entry: u32) -> Traced {
  let capsule = capsules[entry];
  let reach = capsule.radius + disc.radius;
  let along = lengthwise(capsule, disc.position);
  let across = sideways(capsule, disc.position);
  let beyond = along - clamp(along, 0, capsule.length);
  if (any(vec2u(abs(vec2i(beyond, across))) >= vec2u(u32(reach + path.moved)))) { return Traced(); }
  let outward = direction(vec2i(beyond, across));
  let overlap = reach - outward.length;
  if (overlap + path.moved <= 0) { return Traced(); }

  let heading = vec2i(component(path.heading, capsule.heading), crosswise(path.heading, capsule.heading));
  let side = select(1, -1, heading.y > 0);
  let crossing = -side * heading.y;
  let depth = reach - side * across;
  let longest = select(path.moved, path.length, overlap > 0);
  let deepest = scale(longest, crossing);
  var back = 0;
  if (depth > 0) { back = scale(longest, fraction_of(depth, deepest)); }
  let met = along - scale(back, heading.x);
  let end = clamp(met, 0, capsule.length);
  if (met == end && capsule.length > 0) {
    let came_from_side = depth - reach < scale(path.moved, crossing);
    if (back > 0 && depth <= deepest + ROUNDING && came_from_side) {
      return Traced(back, overlap, touch_on(capsule, entry, end, vec2i(0, side * ONE)));
    }
  } else if (beyond != 0 || capsule.length == 0 || overlap > params.ledge) {
    let offset = vec2i(along - end, across);
    let since = since_entering(path, turned(offset, capsule.heading), reach);
    if (since > 0) { return Traced(since, overlap, touch_on(capsule, entry, end, direction(offset - scale_vector(since, heading)).unit)); }
  }
  return Traced(0, overlap, touch_on(capsule, entry, along - beyond, outward.unit));
}

// The earliest brisk touch on the path, the pull against it, and the deepest of the others.
struct Survey { first: Traced, pull_back: i32, support: Touch }

fn survey(disc: Disc, path: Path) -> Survey {
  var found = Survey(Traced(), 0, no_touch());
  var deepest = 0;
  for (var entry = first_entry(place(disc.position)); entry != NO_CAPSULE; entry = next_entry(entry)) {
    if (passes(disc, capsules[entry].owner)) { continue; }
    let traced = trace_capsule(disc, path, entry);
    let pull_back = pull_against(disc, traced.overlap, traced.touch.normal);
    let limit = resting_speed(sag_of(disc, surface_of(traced.touch.owner)));
    if (traced.since > 0 && is_brisk(towards(traced.touch, disc.velocity), limit, pull_back)) {
      if (traced.since > found.first.since) { found = Survey(traced, pull_back, found.support); }
    } else if (traced.overlap > deepest) {
      found.support = traced.touch;
      deepest = traced.overlap;
    }
  }
  if (hides(found.support, found.first.touch, disc.radius)) { found.first.since = 0; }
  return found;
}

const NO_WALL = 2u;

// The state of the loop in `sweep` of src/physics/surfaces/sweep.ts. `wall` is the axis of a wall that must answer next.
struct Sweep { disc: Disc, support: Touch, left: i32, bounces: i32, wall: u32, done: bool }

fn begin_sweep(disc: Disc) -> Sweep { return Sweep(disc, no_touch(), ONE, 0, NO_WALL, false); }

// One turn of that loop.
fn sweep_on(given: Sweep, late: vec2i) -> Sweep {
  var disc = given.disc;
  disc.position = wrap(disc.position);
  var next = Sweep(disc, no_touch(), given.left, given.bounces + 1, NO_WALL, true);
  if (first_entry(place(disc.position)) == NO_CAPSULE) { return next; }
  let whole = path_along(disc.velocity);
  let length = scale(whole.length, given.left);
  let found = survey(disc, Path(whole.heading, length, min(whole.moved, length)));
  next.support = found.support;
  next.done = found.first.since == 0 || given.bounces == MOST_BOUNCES;
  if (next.done) { return next; }

  let lag = fraction_of(found.first.since, whole.length);
  let wall_lags = select(vec2i(0), vec2i(wall_contact(disc, 0).lag, wall_contact(disc, 1).lag), params.period == vec2i(0));
  next.left = min(given.left, max(lag, max(wall_lags.x, wall_lags.y)));
  if (any(wall_lags > vec2i(lag))) {
    next.wall = u32(wall_lags.x < wall_lags.y);
    return next;
  }
  let touch = found.first.touch;
  let closing = closing_at_touch(towards(touch, disc.velocity), lag, towards(touch, late), found.pull_back);
  let impulse = rebound(surface_of(touch.owner), closing);
  next.disc = bounce_off(disc, touch, Bounce(carried_by(impulse, lag), impulse, closing, carried_by(closing, lag), 0));
  return next;
}
