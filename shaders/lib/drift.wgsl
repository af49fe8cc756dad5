// The first half of every step: the twin of src/model/drift.ts.
#include "step.wgsl"
#include "tally.wgsl"
#include "walls.wgsl"
#include "obstacles.wgsl"

const ROUNDING = 2;

var<private> mover: Body;
var<private> velocity: vec2i;

fn dithered(a: vec2i, fraction: vec2i) -> vec2i {
  return vec2i(scale_biased(a.x, fraction.x, now().dither), scale_biased(a.y, fraction.y, now().dither));
}

fn apply_force(force: Force) {
  let d = nearest(mover.at - force.at);
  if (any(vec2u(abs(d)) >= vec2u(u32(force.radius)))) { return; }
  let outward = direction(d);
  if (outward.length == 0 || outward.length >= force.radius) { return; }
  let shift = 8 - min(8, countLeadingZeros(u32(force.radius)));
  let falloff = muldiv(force.share, (force.radius - outward.length) >> shift, force.radius >> shift);
  velocity = limit_speed(velocity + dithered(vec2i(force.strength), scale_vector(falloff, outward.unit)));
}

// Leaves the disc of this slot, a step on, in `mover` and `velocity`.
fn drift(slot: u32) {
  mover = bodies[slot];
  velocity = velocities[slot];
  choose_stripe(slot);
  if (now().sampled != 0) { add_motion(traits[mover.rank].mass, velocity); }
  if (params.force_count > 0) { // software adapters run the body of an empty loop once
    for (var k = 0u; k < params.force_count; k++) { apply_force(params.forces[k]); }
  }

  velocity = limit_speed(velocity + now().gravity);
  let moved = dithered(velocity, vec2i(params.dt));
  if (any(vec2u(abs(velocity)) == vec2u(FASTEST))) { count_up(CLAMPED_MOVES, 1); }
  if (longer(moved, mover.radius + ROUNDING)) {
    count_up(FAST_MOVES, 1);
    note_speed(velocity);
  }
  mover.at += moved;
  if (params.period.x == 0) { meet_wall(0); }
  if (params.period.y == 0) { meet_wall(1); }
  mover.at = place(mover.at);
  if (OBSTACLES) { meet_obstacles(moved); }
}
