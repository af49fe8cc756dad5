// Sorts a disc's chain of pairs by its partners' ids, which is the order in which the sequential loop meets them.
// It is a merge sort from the bottom up, taken a step at a time so that a long chain can stop and go on.
#include "pairs.wgsl"

struct ChainSort {
  first: u32,
  last: u32, // of what this pass has merged
  width: u32, // of the runs that are sorted already; 0 once the whole chain is
  merges: u32, // in this pass
  left: u32,
  lefts: u32, // the ends that remain in the left run
  right: u32,
  rights: u32,
  skips: u32, // the ends before the right run starts
}
var<private> sort: ChainSort;

fn after(end: u32) -> u32 { return pairs[pair_of(end)].next[end & 1]; }
fn chain(end: u32, next: u32) { pairs[pair_of(end)].next[end & 1] = next; }
fn partner_rank(end: u32) -> u32 { return bodies[pairs[pair_of(end)].slots[1 - (end & 1)]].rank; }

fn begin_pass(first: u32, width: u32) { sort = ChainSort(first, NONE, width, 1, first, 0, first, width, width); }

fn merge_one() {
  let from_left = sort.rights == 0 || (sort.lefts > 0 && partner_rank(sort.left) < partner_rank(sort.right));
  let taken = select(sort.right, sort.left, from_left);
  if (from_left) {
    sort.left = after(taken);
    sort.lefts--;
  } else {
    sort.right = after(taken);
    sort.rights = select(sort.rights - 1, 0, sort.right == NONE);
  }
  if (sort.last == NONE) { sort.first = taken; } else { chain(sort.last, taken); }
  sort.last = taken;
}

fn sort_on() {
  if (sort.skips > 0) {
    sort.right = after(sort.right);
    sort.lefts++;
    sort.skips--;
    if (sort.right == NONE) { sort.skips = 0; sort.rights = 0; }
    return;
  }
  merge_one();
  if (sort.lefts + sort.rights > 0) { return; }
  if (sort.right == NONE) {
    chain(sort.last, NONE);
    begin_pass(sort.first, select(2 * sort.width, 0, sort.merges == 1));
  } else {
    sort.merges++;
    sort.left = sort.right;
    sort.rights = sort.width;
    sort.skips = sort.width;
  }
}
