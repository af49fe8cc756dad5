// What gravity and the forces do to a disc at one place: the twin of src/physics/pull.ts.
import package::lib::buffers::params;
import package::lib::{arithmetic::{ONE, component, direction, limit_speed, muldiv, scale_biased, scale_vector}, box::nearest,
  discs::Disc, structs::Force, variants::{FORCES, INSTANT}};
import package::contacts::hard::trace::excess_bits;
import package::step::schedule::now;

// The share of its full strength along each axis.
fn field_of(force: Force, at: vec2i) -> vec2i {
  let d = nearest(at - force.position);
  if (any(vec2u(abs(d)) >= vec2u(u32(force.radius)))) { return vec2i(0); }
  let outward = direction(d);
  if (outward.length == 0 || outward.length >= force.radius) { return vec2i(0); }
  let shift = excess_bits(force.radius);
  return scale_vector(muldiv(ONE, (force.radius - outward.length) >> shift, force.radius >> shift), outward.unit);
}

fn change_by(force: Force, field: vec2i) -> vec2i {
  let share = scale_vector(force.share, field);
  return vec2i(scale_biased(force.strength, share.x, now().dither), scale_biased(force.strength, share.y, now().dither));
}

// The disc's new velocity.
fn apply_forces(disc: Disc) -> vec2i {
  var velocity = disc.velocity;
  for (var k = 0u; k < params.force_count; k++) {
    let change = change_by(params.forces[k], field_of(params.forces[k], disc.position));
    velocity = limit_speed(velocity + change - select(vec2i(0), change >> vec2u(1), INSTANT));
  }
  return velocity;
}

fn late_pull(at: vec2i) -> vec2i {
  var late = now().gravity >> vec2u(1);
  if (!FORCES) { return late; }
  for (var k = 0u; k < params.force_count; k++) {
    late = limit_speed(late + (change_by(params.forces[k], field_of(params.forces[k], at)) >> vec2u(1)));
  }
  return late;
}

fn pull_against(disc: Disc, ahead: i32, normal: vec2i) -> i32 {
  var back = params.gravity_back;
  if (FORCES) {
    let at = disc.position + scale_vector(ahead, normal);
    for (var k = 0u; k < params.force_count; k++) {
      back = limit_speed(back + scale_vector(params.forces[k].strength_back, field_of(params.forces[k], at)));
    }
  }
  return component(back, -normal);
}
