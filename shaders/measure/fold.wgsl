// Adds up the copies of a tally, so that only the totals travel to the host. Here `tally` is the result.
import package::lib::buffers::{params, tally};
import package::lib::{invocation::{GROUP, Invocation, number_of}, structs::Sums, sums::add_wide, tally::SUM_COUNT};

const HELPERS = 32u; // invocations to a sum

var<storage> copies: Sums;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let number = number_of(invocation);
  let sum = number / HELPERS;
  if (sum >= SUM_COUNT) { return; }
  if (number == 0) { atomicStore(&tally.fastest, atomicLoad(&copies.fastest)); }
  for (var k = number % HELPERS; k < params.tally_copies; k += HELPERS) {
    var value: vec4u;
    for (var word = 0u; word < 4; word++) { value[word] = atomicLoad(&copies.words[(4 * sum + word) * params.tally_copies + k]); }
    add_wide(4 * sum, 1, value);
  }
}
