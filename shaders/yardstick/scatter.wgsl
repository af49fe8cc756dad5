import package::lib::invocation::{GROUP, Invocation, number_of};
import package::yardstick::gas::{discs, drifted, gas, index_of, orders, sorted, starts};

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let number = number_of(invocation);
  if (number >= gas.count) { return; }
  let disc = drifted(discs[number]);
  sorted[starts[index_of(disc.xy)] + orders[number]] = disc;
}
