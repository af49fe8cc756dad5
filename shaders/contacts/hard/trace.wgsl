// A contact is traced back to where the bodies first touched. The twin of src/physics/hard/trace.ts.
import package::lib::{arithmetic::{ONE, component, crosswise, direction, geometric_mean, muldiv, scale}, buffers::params};

const ROUNDING = 2;

fn excess_bits(length: i32) -> u32 { return 8 - min(8, countLeadingZeros(u32(length))); }

fn fraction_of(portion: i32, whole: i32) -> i32 {
  if (portion >= whole) { return ONE; }
  return muldiv(ONE, portion >> excess_bits(whole), whole >> excess_bits(whole));
}

fn half_chord(radius: i32, aside: i32) -> i32 {
  if (aside >= radius || aside <= -radius) { return 0; }
  let shift = excess_bits(radius - 1);
  return geometric_mean((radius - aside) >> shift, (radius + aside) >> shift) << shift;
}

fn over_square(speed: i32, normal: vec2i) -> i32 {
  let squares = bitcast<vec2u>(normal) * bitcast<vec2u>(normal);
  return speed - scale(scale(speed, bitcast<i32>(squares.x + squares.y) >> 2), 4);
}

struct Path { heading: vec2i, length: i32, moved: i32 }

fn path_along(velocity: vec2i) -> Path {
  let line = direction(velocity);
  return Path(line.unit, scale(line.length, params.look_back), scale(line.length, params.dt));
}

fn since_entering(path: Path, passed: vec2i, radius: i32) -> i32 {
  let past = component(passed, path.heading);
  let chord = half_chord(radius, crosswise(passed, path.heading));
  let since = past + chord;
  let is_new = chord > 0 && since > 0 && past < path.moved;
  return select(0, since, is_new && since <= select(path.moved, path.length, past < chord) + ROUNDING);
}

fn closing_at_touch(closing: i32, lag: i32, late: i32, pull_back: i32) -> i32 {
  return closing + late - scale(pull_back, lag);
}

fn is_brisk(closing: i32, resting_speed: i32, pull_back: i32) -> bool {
  return closing > 0 && closing >= resting_speed && (closing >> 1) > pull_back && (closing >> 1) > -pull_back;
}

fn carried_by(change: i32, lag: i32) -> i32 { return scale(scale(change, params.look_back), lag); }
