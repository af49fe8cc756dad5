// The first stage of ranking the discs: see transfer/ranks.wgsl.
import package::lib::buffers::{motions, params};
import package::lib::invocation::{GROUP, Invocation, number_of};
import package::transfer::ranks::ranks;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot < params.count) { atomicOr(&ranks[motions[slot].index / 32].in_use, 1u << (motions[slot].index % 32)); }
}
