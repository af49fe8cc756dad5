// The twin of src/physics/forces/stir.ts. Both functions return the disc's new velocity.
import package::lib::buffers::params;
import package::lib::{arithmetic::{ONE, limit_speed, mass_root, muldiv, scale, scale_biased, scale_vector}, discs::{Disc, type_of},
  random::{draw, redraw}, turning::{angle_of, circumference, turn_by}};
import package::contacts::{hard::trace::fraction_of, soft::contact::lesser};
import package::forces::kicks::over_mass;
import package::step::schedule::now;

const NOISE_KEY = 33554432u;
const WOBBLE_KEY = 33554433u;

fn triangular(bits: u32) -> i32 { return (i32((bits & 0xffff) + (bits >> 16)) - 0xffff) * 64; }

fn sine_of(turn: i32) -> i32 {
  let half = turn & (ONE / 2 - 1);
  let quarter = 4 * lesser(half, ONE / 2 - half);
  let square = scale(quarter, quarter);
  let series = 2394093 - scale(2709370 - scale(334255 - scale(19637 - scale(659, square), square), square), square);
  let size = lesser(ONE, quarter + scale(series, quarter));
  return select(size, -size, (turn & (ONE / 2)) != 0);
}

fn with_noise(disc: Disc) -> vec2i {
  var most = params.noise;
  if (disc.mass != params.lightest) { most = muldiv(most, params.lightest_root, mass_root(disc.mass)); }
  let bits = draw(now().key, disc.priority, NOISE_KEY);
  return limit_speed(disc.velocity + scale_vector(most, vec2i(triangular(bits), triangular(redraw(bits)))));
}

fn propelled(disc: Disc) -> vec2i {
  var k = 0u;
  while (k < params.propulsion_count && params.propulsion[k].disc_type != type_of(disc)) { k++; }
  if (k == params.propulsion_count) { return disc.velocity; }
  let drive = params.propulsion[k];
  let turn = fraction_of(angle_of(disc), circumference(disc.radius));
  let push = scale_vector(over_mass(drive.push, disc.mass, params.lightest), vec2i(sine_of(turn + ONE / 4), sine_of(turn)));
  turn_by(disc, scale(8 * disc.radius, scale(drive.wobble, triangular(draw(now().key, disc.priority, WOBBLE_KEY)))));
  return limit_speed(disc.velocity + vec2i(scale_biased(push.x, drive.share, now().dither), scale_biased(push.y, drive.share, now().dither)));
}
