// The law of a soft contact: the twin of src/physics/soft/contact.ts.
import package::lib::buffers::params;
import package::lib::{arithmetic::{not_negative, scale, scale_biased}, structs::Surface};
import package::contacts::soft::springs::{Spring, keep};
import package::step::schedule::now;

const HARDEST = 67108864;
const ROUGHEST = 4;

struct Meeting { overlap: i32, closing: i32, slip: i32, roll: i32 }
struct Forces { normal: i32, tangential: i32, brake: i32 }

// clamp(value, -most, most), which a driver may miscompile.
fn within(value: i32, most: i32) -> i32 {
  if (u32(abs(value)) <= u32(most)) { return value; }
  return select(most, -most, value < 0);
}

// A spring that slips beyond `most`: its new stretch, and its force.
fn stretched(stretch: i32, speed: i32, damping: i32, most: i32) -> vec2i {
  let drag = scale(speed, damping);
  let force = within(stretch + scale_biased(speed, params.soft.shear_rate, now().dither) + drag, most);
  return vec2i(force - drag, force);
}

fn forces_of(surface: Surface, meeting: Meeting, spring: Spring) -> Forces {
  let soft = params.soft;
  let elastic = scale(min(meeting.overlap, soft.deepest) * soft.gain, soft.stiffness);
  let arrived = min(meeting.overlap, soft.shallow) * soft.per_step;
  let damped = select(meeting.closing, arrived, arrived < meeting.closing);
  let normal = min(not_negative(elastic + scale(damped, surface.damping)), HARDEST);
  let shear = stretched(spring.stretch.x, meeting.slip, surface.slip_damping, scale(ROUGHEST * normal, surface.friction));
  var roll = vec2i(0);
  if (surface.rolling_friction != 0) {
    roll = stretched(spring.stretch.y, meeting.roll, surface.slip_damping, scale(ROUGHEST * normal, surface.rolling_friction));
  }
  keep(spring, vec2i(shear.x, roll.x));
  return Forces(normal, shear.y, roll.y);
}

fn kick_of(force: vec2i, twist: i32, weight: i32) -> vec3i {
  return vec3i(scale(force.x, weight), scale(force.y, weight), -2 * scale(twist, weight));
}
