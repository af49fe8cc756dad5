// Gives each disc its colour, since a vertex shader cannot read storage buffers everywhere, and adds it to the field.
import package::lib::buffers::{carried, control, motions, params, shapes};
import package::lib::{arithmetic::ONE, discs::{Disc, LAST_HIT, carried_at, column_of, disc_in},
  invocation::{GROUP, Invocation, number_of}};
import package::measure::nearest::{UNSETTLED, psi6};
import package::render::view::{MEAN_WEIGHT, ORDER, SPEED, TYPE, ramp, view};

var<storage> tints: array<u32>;
var<storage> sums: array<atomic<u32>>; // four to a cell: see smooth-field.wgsl

fn add_to_field(disc: Disc, paint: vec3f) {
  let cell = clamp(vec2i(vec2f(disc.position) / vec2f(view.size) * vec2f(view.cells)), vec2i(0), view.cells - 1);
  let at = 4 * (cell.y * view.cells.x + cell.x);
  let size = f32(disc.radius) / view.mean_radius;
  let weight = max(1, round(size * size * f32(MEAN_WEIGHT)));
  let amounts = vec4u(round(vec4f(paint * 255, 1) * weight));
  for (var k = 0; k < 4; k++) {
    if (amounts[k] != 0) { atomicAdd(&sums[at + k], amounts[k]); }
  }
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot >= params.count) {
    if (slot < params.capacity) { tints[slot] = 0; } // no disc is drawn in it
    return;
  }
  let disc = disc_in(slot);
  var color: vec3f;
  var paint: vec3f; // what the field averages
  if (view.color_by == TYPE) {
    color = view.types[column_of(disc, view.type_word) % view.type_count].rgb;
    paint = color;
  } else if (view.color_by == SPEED) {
    let speed = min(2, length(vec2f(disc.velocity)) / view.top_speed);
    color = ramp(speed);
    paint.r = speed * speed;
  } else if (view.color_by == ORDER) {
    let sum = psi6[disc.index];
    paint.r = select(saturate(length(vec2f(sum)) / (6 * f32(ONE))), 0.0, sum.x == UNSETTLED);
    color = ramp(paint.r);
  } else {
    let hit = carried[carried_at(disc, LAST_HIT)];
    paint.r = select(saturate(1 - f32(control.step - hit) / view.fade_steps), 0.0, hit == 0);
    color = ramp(paint.r);
  }
  // The fourth byte tells the angle in 254 steps from 1, or is 255 for a disc with no mark.
  let turns = f32(column_of(disc, view.angle_word)) / f32(disc.radius) / radians(360);
  tints[slot] = pack4x8unorm(vec4f(color, select(1, (1 + f32(u32(round(254 * turns)) % 254)) / 255, view.angle_word != 0)));
  if (view.blur > 0 && disc.radius <= view.largest_grain) { add_to_field(disc, paint); }
}
