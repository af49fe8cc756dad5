// The histogram of speeds.
import package::lib::buffers::{bins, motions, params, tally};
import package::lib::{arithmetic::magnitude, invocation::{GROUP, Invocation, number_of}, sums::count_value};

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot < params.count) { count_value(magnitude(motions[slot].velocity)); }
}
