// The springs on which lasting contacts rest: the twin of src/physics/hard/sag.ts.
import package::lib::buffers::{carried, params};
import package::lib::{arithmetic::{scale, scale_biased}, discs::{Disc, carried_at}, structs::Surface, variants::RESTS};
import package::contacts::hard::trace::ROUNDING;
import package::step::schedule::now;

const RESTING = 2;
const BOUNCE_SHIFT = 4u;
const EASING_SHIFT = 8u;

// The words that follow a disc's sag.
const LAST_SAG = 1u;
const FLIGHT = 2u;

fn begin_resting(disc: Disc, flight: vec2i) {
  let at = carried_at(disc, params.sag_word);
  carried[at + LAST_SAG] = carried[at];
  carried[at] = 0;
  carried[at + FLIGHT] = bitcast<u32>(flight.x);
  carried[at + FLIGHT + 1] = bitcast<u32>(flight.y);
}

fn rests_on(surface: Surface) -> bool { return RESTS && surface.rests != 0; }

fn flight_of(disc: Disc) -> vec2i {
  let at = carried_at(disc, params.sag_word + FLIGHT);
  return bitcast<vec2i>(vec2u(carried[at], carried[at + 1]));
}

fn sag_of(disc: Disc, surface: Surface) -> i32 {
  if (!rests_on(surface)) { return 0; }
  return i32(carried[carried_at(disc, params.sag_word + LAST_SAG)]);
}

fn note_sag(disc: Disc, sag: i32) {
  let at = carried_at(disc, params.sag_word);
  if (RESTS && u32(sag) > carried[at]) { carried[at] = u32(sag); }
}

fn resting_speed(sag: i32) -> i32 {
  if (!RESTS) { return 0; }
  return RESTING * scale(min(sag, params.deepest_sag) * params.gain, params.full_stiffness);
}

fn damped(spring: i32, closing: i32) -> i32 { return clamp(closing + (spring >> 2), 0, spring); }

fn spring_impulse(sag: i32, closing: i32) -> i32 {
  return damped(scale_biased(sag * params.gain, params.stiffness, now().dither), closing);
}

fn sag_after(sag: i32, deepest: i32, sunk: i32, rests: bool) -> i32 {
  let growth = select((sunk >> BOUNCE_SHIFT) + 1, sunk + ROUNDING, rests);
  return clamp(sag + select(growth, max(2 * sunk, sunk - (sag >> EASING_SHIFT)), sunk < 0), 0, deepest);
}
