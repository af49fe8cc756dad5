// The first half of every step: the twin of src/physics/drift.ts.
import package::lib::buffers::{carried, params};
import package::lib::{arithmetic::{FASTEST, direction, limit_speed, longer, muldiv, scale, scale_biased, scale_vector},
  box::{follow_sector, nearest, place}, discs::{Disc, carried_at, is_pinned, spin_of}, structs::{Force, COUNTS_LAPS, SAMPLED},
  tally::{CLAMPED_MOVES, FAST_MOVES, add_motion, count_up, note_speed}, variants::{INSTANT, OBSTACLES, SPIN}};
import package::contacts::hard::trace::{ROUNDING, excess_bits};
import package::step::schedule::now;
import package::surfaces::{obstacles::meet_obstacles, sweep::{NO_WALL, begin_sweep, sweep_on}, walls::meet_wall};

const EIGHTH_TURN = 3294199;

fn dithered(a: vec2i, fraction: vec2i) -> vec2i {
  return vec2i(scale_biased(a.x, fraction.x, now().dither), scale_biased(a.y, fraction.y, now().dither));
}

// The disc's new velocity.
fn apply_force(disc: Disc, force: Force) -> vec2i {
  let d = nearest(disc.position - force.position);
  if (any(vec2u(abs(d)) >= vec2u(u32(force.radius)))) { return disc.velocity; }
  let outward = direction(d);
  if (outward.length == 0 || outward.length >= force.radius) { return disc.velocity; }
  let shift = excess_bits(force.radius);
  let falloff = muldiv(force.share, (force.radius - outward.length) >> shift, force.radius >> shift);
  return limit_speed(disc.velocity + dithered(vec2i(force.strength), scale_vector(falloff, outward.unit)));
}

// One loop serves the sweep and then both walls, since compilers copy `meet_wall` into every place that calls it.
fn meet_surfaces(given: Disc, moved: vec2i) -> Disc {
  var swept = begin_sweep(given);
  for (var next_axis = select(0u, 2u, all(params.period != vec2i(0)) && !OBSTACLES); next_axis < 2;) {
    var axis = next_axis;
    if (OBSTACLES && !swept.done) {
      swept = sweep_on(swept);
      axis = swept.wall;
    } else {
      next_axis++;
    }
    if (axis != NO_WALL && params.period[axis] == 0) { swept.disc = meet_wall(swept.disc, axis); }
  }
  var disc = swept.disc;
  disc.position = place(disc.position);
  if (!OBSTACLES) { return disc; }
  return meet_obstacles(disc, nearest(disc.position - (given.position - moved)), swept.support);
}

fn count_laps(disc: Disc) {
  let at = carried_at(disc, params.sector_word);
  let sector = follow_sector(vec2u(carried[at], carried[at + 1]), disc.position);
  carried[at] = sector.x;
  carried[at + 1] = sector.y;
}

// The twin of src/core/turning.ts.
fn turn(disc: Disc) {
  let at = carried_at(disc, params.spin_word + 1);
  let whole = u32(scale(8 * disc.radius, EIGHTH_TURN));
  let moved = scale_biased(spin_of(disc), params.dt, now().dither);
  var size = u32(abs(moved));
  if (size >= whole) { size %= whole; }
  let arc = carried[at] + select(size, whole - size, moved < 0);
  carried[at] = select(arc, arc - whole, arc >= whole);
}

fn drift(given: Disc) -> Disc {
  var disc = given;
  if ((now().flags & SAMPLED) != 0) { add_motion(disc.mass, disc.velocity); }
  if ((now().flags & COUNTS_LAPS) != 0) { count_laps(disc); }
  if (SPIN) { turn(disc); }
  if (is_pinned(disc)) { return disc; }
  if (params.force_count > 0) { // software adapters run the body of an empty loop once
    for (var k = 0u; k < params.force_count; k++) { disc.velocity = apply_force(disc, params.forces[k]); }
  }
  if (now().drag > 0) { disc.velocity -= dithered(disc.velocity, vec2i(now().drag)); }

  let gravity = select(vec2i(0), now().gravity, INSTANT);
  let late = gravity >> vec2u(1);
  disc.velocity = limit_speed(disc.velocity + gravity - late);
  let moved = dithered(disc.velocity, vec2i(params.dt));
  if (any(vec2u(abs(disc.velocity)) == vec2u(FASTEST))) { count_up(CLAMPED_MOVES, 1); }
  if (longer(moved, disc.radius + ROUNDING)) {
    count_up(FAST_MOVES, 1);
    note_speed(disc.velocity);
  }
  disc.position += moved;
  if (INSTANT) { disc = meet_surfaces(disc, moved); } else { disc.position = place(disc.position); }
  disc.velocity = limit_speed(disc.velocity + late);
  return disc;
}
