// The twin of src/physics/forces/kicks.ts.
import package::lib::buffers::{carried, params};
import package::lib::{arithmetic::{FASTEST, limit_speed, muldiv, scale_biased}, discs::{Disc, carried_at}};
import package::contacts::soft::contact::within;
import package::step::schedule::now;

fn over_mass(force: i32, mass: i32, unit: i32) -> i32 {
  if (mass == unit) { return within(force, FASTEST); }
  return muldiv(within(force, muldiv(FASTEST, min(mass, unit), unit)), unit, mass);
}

fn force_on(disc: Disc) -> vec2i {
  let at = carried_at(disc, params.force_word);
  return bitcast<vec2i>(vec2u(carried[at], carried[at + 1]));
}

fn take_force(disc: Disc) -> vec2i {
  let force = force_on(disc);
  let at = carried_at(disc, params.force_word);
  carried[at] = 0;
  carried[at + 1] = 0;
  return force;
}

fn change_by_force(force: i32, mass: i32, share: i32) -> i32 {
  return scale_biased(over_mass(force, mass, params.force_mass), share, now().dither);
}

// The disc's new velocity.
fn kicked(disc: Disc, force: vec2i, share: i32) -> vec2i {
  return limit_speed(disc.velocity + vec2i(change_by_force(force.x, disc.mass, share), change_by_force(force.y, disc.mass, share)));
}
