// From the cells' sums to a picture: colour from the mean over nearby discs, opacity from their density.
import package::lib::invocation::{GROUP, Invocation, number_of};
import package::render::view::{SPEED, TYPE, ramp, view};

var<storage> sums: array<vec4u>; // paint times weight, and weight
var<storage> field: array<u32>;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let number = i32(number_of(invocation));
  if (number >= view.cells.x * view.cells.y) { return; }
  let cell = vec2i(number % view.cells.x, number / view.cells.x);
  var sum = vec4f(0);
  var taps = 0.0;
  for (var y = -2; y <= 2; y++) {
    for (var x = -2; x <= 2; x++) {
      let other = clamp(cell + vec2i(x, y), vec2i(0), view.cells - 1);
      let tap = exp(-0.4 * f32(x * x + y * y));
      sum += tap * vec4f(sums[other.y * view.cells.x + other.x]);
      taps += tap;
    }
  }
  let mean = sum.rgb / max(sum.a, 1e-3) / 255;
  var color = mean;
  if (view.color_by != TYPE) { color = ramp(select(mean.r, sqrt(mean.r), view.color_by == SPEED)); }
  let opacity = tanh(min(4, sum.a / taps / view.dense_cell));
  field[number] = pack4x8unorm(vec4f(color, 1) * opacity);
}
