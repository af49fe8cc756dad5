// The stochastic method: one invocation gives every pair of a bin its chance, in the order of ids.
#include "lib/crowds.wgsl"
#include "lib/sampling.wgsl"

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let bin = index_of(invocation);
  if (bin >= grid.bin_count || !running()) { return; }
  let start = bin_starts[bin];
  let end = bin_starts[bin + 1];
  if (end - start > CROWD) {
    if (end - start > MOST_IN_CELL) { atomicStore(&crowds.stall, TOO_CROWDED); }
    crowds.entries[atomicAdd(&crowds.listed, 1)] = Crowd(bin, 1);
    return;
  }

  // Each invocation runs on to its next likely pair, and then they all take the costly path together.
  choose_stripe(bin);
  var checks = 0u;
  var slot = vec2u(start);
  loop {
    var likely = false;
    while (!likely) {
      slot = select(vec2u(slot.x, slot.y + 1), slot.xx + vec2u(1, 2), slot.y + 1 >= end);
      if (slot.y >= end) { break; }
      if (!share_cell(slot)) { continue; }
      checks++;
      likely = may_collide(slot);
    }
    if (!likely) { break; }
    sample_pair(slot);
  }
  count_up(CHECKS, checks);
}
