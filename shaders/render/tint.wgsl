// Gives each disc its colour, since a vertex shader cannot read storage buffers everywhere.
import package::lib::buffers::{carried, control, motions, params, shapes};
import package::lib::{arithmetic::ONE, discs::{LAST_HIT, carried_at, column_of, disc_in},
  invocation::{GROUP, Invocation, number_of}};
import package::measure::nearest::{UNSETTLED, psi6};
import package::render::view::{ORDER, SPEED, TYPE, ramp, view};

var<storage> tints: array<u32>;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot >= params.count) {
    if (slot < params.capacity) { tints[slot] = 0; } // no disc is drawn in it
    return;
  }
  let disc = disc_in(slot);
  var color: vec3f;
  if (view.color_by == TYPE) {
    color = view.types[column_of(disc, view.type_word) % view.type_count].rgb;
  } else if (view.color_by == SPEED) {
    color = ramp(length(vec2f(disc.velocity)) / view.top_speed);
  } else if (view.color_by == ORDER) {
    let sum = psi6[disc.index];
    color = ramp(select(saturate(length(vec2f(sum)) / (6 * f32(ONE))), 0.0, sum.x == UNSETTLED));
  } else {
    let hit = carried[carried_at(disc, LAST_HIT)];
    color = ramp(select(saturate(1 - f32(control.step - hit) / view.fade_steps), 0.0, hit == 0));
  }
  // The fourth byte tells the angle in 254 steps from 1, or is 255 for a disc with no mark.
  let turns = f32(column_of(disc, view.angle_word)) / f32(disc.radius) / radians(360);
  tints[slot] = pack4x8unorm(vec4f(color, select(1, (1 + f32(u32(round(254 * turns)) % 254)) / 255, view.angle_word != 0)));
}
