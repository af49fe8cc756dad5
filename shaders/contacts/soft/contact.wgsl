// The law of a soft contact: the twin of src/physics/soft/contact.ts.
import package::lib::buffers::params;
import package::lib::{arithmetic::{ONE, not_negative, scale, scale_biased}, structs::Surface};
import package::contacts::soft::springs::{Spring, keep};
import package::step::schedule::now;

const HARDEST = 67108864;
const ROUGHEST = 4;
const RESTING_DAMPING = ONE / 4;
const RESTING_SLIP_DAMPING = ONE / 16;
const GIVE = 4;

fn spring_dither() -> u32 { return (now().step_number * 0xbb67ae85u) >> 10; }
fn turn_dither() -> u32 { return (now().step_number * 0xa54ff53bu) >> 10; }
fn share_dither() -> u32 { return (now().step_number * 0x510e527fu) >> 10; }

struct Meeting { overlap: i32, closing: i32, slip: i32, roll: i32 }
struct Forces { normal: i32, tangential: i32, brake: i32, is_loaded: bool }

// clamp(value, -most, most), which a driver may miscompile.
fn within(value: i32, most: i32) -> i32 {
  if (u32(abs(value)) <= u32(most)) { return value; }
  return select(most, -most, value < 0);
}

// min(a, b), likewise.
fn lesser(a: i32, b: i32) -> i32 { return a - not_negative(a - b); }

struct Easing { rounding: i32, easing: i32, least_eased: i32 }

fn next_press(soft: Easing, before: i32, full: i32, pressed: i32, sheared: i32, dither: u32) -> i32 {
  let earned = not_negative(before + pressed);
  let unexplained = full - earned;
  if (unexplained > 2 * soft.rounding + (earned >> 5) + (abs(pressed) >> 3) + (abs(sheared) >> 1)) {
    let eased = scale_biased(unexplained + soft.least_eased, soft.easing, dither);
    return lesser(full, earned + not_negative(eased - pressed * select(2, -4, pressed < 0)));
  }
  return lesser(not_negative(full - within(unexplained, min(before, soft.rounding))), HARDEST);
}

fn damping_at(speed: i32, surface: Surface, given: i32, least: i32) -> i32 {
  let rests = (surface.friction | surface.rolling_friction) != 0 && abs(speed) < params.soft.resting_speed;
  return max(given, select(0, least, rests));
}

// A spring that slips beyond `push` times `coefficient`: its new stretch, and its force.
fn stretched(stretch: i32, speed: i32, surface: Surface, push: i32, coefficient: i32, dither: u32) -> vec2i {
  let drag = scale_biased(speed, damping_at(speed, surface, surface.slip_damping, RESTING_SLIP_DAMPING), dither);
  let most = scale_biased(ROUGHEST * push, coefficient, dither);
  return vec2i(within(stretch + drag, most + GIVE) - drag, within(stretch + drag, most));
}

fn forces_of(surface: Surface, meeting: Meeting, spring: Spring) -> Forces {
  let soft = params.soft;
  let dither = spring_dither();
  let full = scale(within(meeting.overlap, soft.deepest) * soft.gain, soft.stiffness);
  let pressed = scale_biased(meeting.closing, soft.press_rate, dither);
  let sheared = scale_biased(meeting.slip, soft.shear_rate, dither);
  let press = next_press(Easing(soft.rounding, soft.easing, soft.least_eased), spring.stretch.z, full, pressed, sheared, dither);

  let damping = damping_at(meeting.closing, surface, surface.damping, RESTING_DAMPING);
  let arrived = min(not_negative(meeting.overlap), soft.shallow) * soft.per_step;
  let sum = press + scale_biased(select(meeting.closing, arrived, arrived < meeting.closing), damping, dither);
  let push = min(not_negative(sum), HARDEST);
  var normal = push;
  let is_loaded = 2 * press >= full;
  if (sum < 0 && is_loaded) { normal = within(2 * sum, scale(2 * press, surface.pull)); }

  let shear = stretched(spring.stretch.x + sheared, meeting.slip, surface, push, surface.friction, dither);
  var roll = vec2i(0);
  if (surface.rolling_friction != 0) {
    let rolled = scale_biased(meeting.roll, soft.shear_rate, dither);
    roll = stretched(spring.stretch.y + rolled, meeting.roll, surface, push, surface.rolling_friction, dither);
  }
  keep(spring, vec3i(shear.x, roll.x, press));
  return Forces(normal, shear.y, roll.y, is_loaded);
}

// A normal and a tangential part, along the axes.
fn along_axes(parts: vec2i, normal: vec2i) -> vec2i {
  let dither = turn_dither();
  return vec2i(
    scale_biased(parts.x, normal.x, dither) - scale_biased(parts.y, normal.y, dither),
    scale_biased(parts.x, normal.y, dither) + scale_biased(parts.y, normal.x, dither));
}

fn shared_out(forces: vec3i, weight: i32) -> vec3i {
  let dither = share_dither();
  return vec3i(scale_biased(forces.x, weight, dither), scale_biased(forces.y, weight, dither), scale_biased(forces.z, weight, dither));
}
