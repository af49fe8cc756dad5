// Adds up the stripes of a tally, so that only the totals travel to the host. Here `tally` is the result.
#include "lib/tally.wgsl"

const HELPERS = 32u; // invocations to a sum

@binding(auto) var<storage, read_write> striped: Sums;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let index = index_of(invocation);
  let sum = index / HELPERS;
  if (sum >= SUM_COUNT) { return; }
  if (index == 0) { atomicStore(&tally.fastest, atomicLoad(&striped.fastest)); }
  for (var k = index % HELPERS; k < params.stripes; k += HELPERS) {
    var value: vec4u;
    for (var word = 0u; word < 4; word++) { value[word] = atomicLoad(&striped.words[(4 * sum + word) * params.stripes + k]); }
    add_wide(4 * sum, 1, value);
  }
}
