// Adds up the stripes of a tally, so that only the totals travel to the host. Here `tally` is the result.
import package::lib::buffers::{params, tally};
import package::lib::{invocation::{GROUP, Invocation, number_of}, structs::Sums, sums::add_wide, tally::SUM_COUNT};

const HELPERS = 32u; // invocations to a sum

var<storage> striped: Sums;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let number = number_of(invocation);
  let sum = number / HELPERS;
  if (sum >= SUM_COUNT) { return; }
  if (number == 0) { atomicStore(&tally.fastest, atomicLoad(&striped.fastest)); }
  for (var k = number % HELPERS; k < params.stripes; k += HELPERS) {
    var value: vec4u;
    for (var word = 0u; word < 4; word++) { value[word] = atomicLoad(&striped.words[(4 * sum + word) * params.stripes + k]); }
    add_wide(4 * sum, 1, value);
  }
}
