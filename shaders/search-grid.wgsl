// The grid method's search.
#include "lib/record.wgsl"
#include "lib/search.wgsl"

// The newest hit waits until the search ends, so that neighbouring invocations record theirs together.
const NOBODY = 0xffffffffu;
var<private> held = NOBODY;

fn found(slot: u32, other: u32) -> bool {
  if (held != NOBODY) { record(slot, held); }
  held = other;
  return !hopeless;
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = index_of(invocation);
  if (slot >= params.count || !running()) { return; }
  choose_stripe(slot);
  count_checks(search_around(slot));
  if (held != NOBODY) { record(slot, held); }
}
