// The histogram of speeds, or of one component of the velocity.
import package::lib::buffers::{bins, carried, choice, motions, params, shapes, tally};
import package::lib::{arithmetic::magnitude, invocation::{GROUP, Invocation, number_of}, sums::count_value};
import package::measure::choice::is_chosen;

var<uniform> component: u32; // 0 for the speed, 1 for x and 2 for y

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot >= params.count || !is_chosen(slot)) { return; }
  let velocity = motions[slot].velocity;
  if (component == 0) {
    count_value(magnitude(velocity));
    return;
  }
  let above_lowest = velocity[component - 1] + i32(bins.count.x * (bins.width.x >> 1));
  if (above_lowest >= 0) { count_value(above_lowest); }
}
