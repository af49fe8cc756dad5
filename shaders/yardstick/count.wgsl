import package::lib::invocation::{GROUP, Invocation, number_of};
import package::yardstick::gas::{counts, discs, drifted, gas, index_of, orders, placed};

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let number = number_of(invocation);
  if (number == 0) { atomicStore(&placed, 0); }
  if (number >= gas.count) { return; }
  orders[number] = atomicAdd(&counts[index_of(drifted(discs[number]).xy)], 1);
}
