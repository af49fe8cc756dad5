// The first half of every step: the twin of src/physics/drift.ts.
import package::lib::buffers::{carried, params};
import package::lib::{arithmetic::{FASTEST, limit_speed, longer, scale_biased}, box::{follow_sector, nearest, place},
  discs::{Disc, carried_at, disc_in, is_pinned, spin_of, update_disc}, gather::{end_gathering, gather_motion},
  pull::{apply_forces, late_pull}, structs::{COUNTS_LAPS, SAMPLED}, turning::turn_by,
  tally::{CLAMPED_MOVES, FAST_MOVES, choose_copy, count_up, note_speed},
  variants::{FORCES, INSTANT, NOISE, OBSTACLES, PROPELLED, RANGED, REACTS, RESTS, SPIN, WALLS}};
import package::contacts::hard::{sag::begin_resting, trace::ROUNDING};
import package::forces::{kicks::{kicked, take_force}, reactions::clear_claim, stir::{propelled, with_noise}};
import package::step::schedule::now;
import package::surfaces::{obstacles::meet_obstacles, sweep::{NO_WALL, begin_sweep, sweep_on}, walls::meet_wall};

fn dithered(a: vec2i, fraction: vec2i) -> vec2i {
  return vec2i(scale_biased(a.x, fraction.x, now().dither), scale_biased(a.y, fraction.y, now().dither));
}

// One loop serves the sweep and then both walls, since compilers copy `meet_wall` into every place that calls it.
fn meet_surfaces(given: Disc, moved: vec2i, late: vec2i) -> Disc {
  var swept = begin_sweep(given);
  for (var next_axis = 0u; (WALLS || OBSTACLES) && next_axis < 2;) {
    var axis = next_axis;
    if (OBSTACLES && !swept.done) {
      swept = sweep_on(swept, late);
      axis = swept.wall;
    } else {
      next_axis++;
    }
    if (WALLS && axis != NO_WALL && params.period[axis] == 0) { swept.disc = meet_wall(swept.disc, axis, late); }
  }
  var disc = swept.disc;
  disc.position = place(disc.position);
  if (!OBSTACLES) { return disc; }
  return meet_obstacles(disc, nearest(disc.position - (given.position - moved)), swept.support, late);
}

fn count_laps(disc: Disc) {
  let at = carried_at(disc, params.sector_word);
  let sector = follow_sector(vec2u(carried[at], carried[at + 1]), disc.position);
  carried[at] = sector.x;
  carried[at + 1] = sector.y;
}

fn is_sampled() -> bool { return (now().flags & SAMPLED) != 0; }

fn drift(given: Disc) -> Disc {
  var disc = given;
  if (is_sampled()) { gather_motion(disc.mass, disc.velocity); }
  if ((now().flags & COUNTS_LAPS) != 0) { count_laps(disc); }
  if (SPIN) { turn_by(disc, scale_biased(spin_of(disc), params.dt, now().dither)); }
  if (REACTS) { clear_claim(disc); }
  var force = vec2i(0);
  if (RANGED) { force = take_force(disc); }
  if (is_pinned(disc)) {
    if (RESTS) { begin_resting(disc, vec2i(0)); }
    return disc;
  }
  if (FORCES) { disc.velocity = apply_forces(disc); }
  if (now().drag > 0) { disc.velocity -= dithered(disc.velocity, vec2i(now().drag)); }
  if (NOISE) { disc.velocity = with_noise(disc); }
  if (PROPELLED) { disc.velocity = propelled(disc); }
  if (RANGED && INSTANT) { disc.velocity = kicked(disc, force, params.early); }

  if (INSTANT) { disc.velocity += now().gravity - (now().gravity >> vec2u(1)); }
  if (RESTS) { begin_resting(disc, disc.velocity); }
  disc.velocity = limit_speed(disc.velocity);
  let moved = dithered(disc.velocity, vec2i(params.dt));
  if (any(vec2u(abs(disc.velocity)) == vec2u(FASTEST))) { count_up(CLAMPED_MOVES, 1); }
  if (longer(moved, disc.radius + ROUNDING)) {
    count_up(FAST_MOVES, 1);
    note_speed(disc.velocity);
  }
  disc.position += moved;
  if (!INSTANT) {
    disc.position = place(disc.position);
    return disc;
  }
  let late = late_pull(place(disc.position));
  disc = meet_surfaces(disc, moved, late);
  disc.velocity = limit_speed(disc.velocity + late);
  return disc;
}

fn drift_slot(slot: u32) -> Disc {
  choose_copy(slot);
  let before = disc_in(slot);
  let disc = drift(before);
  update_disc(slot, before, disc);
  return disc;
}

// For all invocations of a workgroup.
fn end_drift(number: u32) {
  if (is_sampled()) { end_gathering(number); }
}
