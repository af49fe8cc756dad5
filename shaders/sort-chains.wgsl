// One slice of sorting the chains that were too long for `link`. A finished one frees its first pair for the drain.
#include "lib/chains.wgsl"
#include "lib/queue.wgsl"
#include "lib/readable.wgsl"
#include "lib/step.wgsl"

const SLICE = 16777216u; // steps of all chains together
const MOST_STEPS = 16384u; // of one

// The host gives each its `first` alone.
@binding(auto) var<storage, read_write> chain_sorts: array<ChainSort>;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let index = index_of(invocation);
  let chains = arrayLength(&chain_sorts);
  if (index >= chains) { return; }
  sort = chain_sorts[index];
  if (sort.merges == 0) { begin_pass(sort.first, 1); }
  if (sort.width == 0) { return; }
  for (var steps = clamp(SLICE / chains, 1, MOST_STEPS); steps > 0 && sort.width > 0; steps--) { sort_on(); }
  chain_sorts[index] = sort;
  if (sort.width > 0) { return; }
  atomicStore(&heads[pairs[pair_of(sort.first)].slots[sort.first & 1]], NONE);
  atomicSub(&shards.unsorted, 1);
  promote(sort.first);
}
