// One slice of sorting the chains that were too long for `link`. A finished one frees its first pair for the drain.
// The host fills in only the `first` of each sort.
import package::lib::buffers::{chain_sorts, heads, lists, pairs, part, shapes, shards};
import package::lib::invocation::{GROUP, Invocation, number_of};
import package::contacts::hard::{chains::{begin_pass, sort, sort_on}, queue::promote};
import package::contacts::list::{NONE, pair_of};

const SLICE = 16777216u; // steps of all chains together
const MOST_STEPS = 16384u; // of one

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let number = number_of(invocation);
  let chains = arrayLength(&chain_sorts);
  if (number >= chains) { return; }
  sort = chain_sorts[number];
  if (sort.merges == 0) { begin_pass(sort.first, 1); }
  if (sort.width == 0) { return; }
  for (var steps = clamp(SLICE / chains, 1, MOST_STEPS); steps > 0 && sort.width > 0; steps--) { sort_on(); }
  chain_sorts[number] = sort;
  if (sort.width > 0) { return; }
  atomicStore(&heads[pairs[pair_of(sort.first)].slots[sort.first & 1]], NONE);
  atomicSub(&shards.long_chains, 1);
  promote(sort.first);
}
