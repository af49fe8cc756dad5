// Sorts a disc's chain of pairs by its partners' priorities, which is the order in which the sequential loop meets them.
// It is a merge sort from the bottom up, taken a step at a time so that a long chain can stop and go on.
import package::lib::buffers::{pairs, shapes};
import package::lib::structs::ChainSort;
import package::contacts::list::{NONE, pair_of};

var<private> sort: ChainSort;

fn next_end(end: u32) -> u32 { return pairs[pair_of(end)].next[end & 1]; }
fn set_next(end: u32, next: u32) { pairs[pair_of(end)].next[end & 1] = next; }
fn partner_priority(end: u32) -> u32 { return shapes[pairs[pair_of(end)].slots[1 - (end & 1)]].priority; }

fn begin_pass(first: u32, width: u32) { sort = ChainSort(first, NONE, width, 1, first, 0, first, width, width); }

fn merge_one() {
  let from_left = sort.rights == 0 || (sort.lefts > 0 && partner_priority(sort.left) < partner_priority(sort.right));
  let taken = select(sort.right, sort.left, from_left);
  if (from_left) {
    sort.left = next_end(taken);
    sort.lefts--;
  } else {
    sort.right = next_end(taken);
    sort.rights = select(sort.rights - 1, 0, sort.right == NONE);
  }
  if (sort.last == NONE) { sort.first = taken; } else { set_next(sort.last, taken); }
  sort.last = taken;
}

// One step. Call it until `sort.width` is 0; the chain then starts at `sort.first`.
fn sort_on() {
  if (sort.skips > 0) {
    sort.right = next_end(sort.right);
    sort.lefts++;
    sort.skips--;
    if (sort.right == NONE) { sort.skips = 0; sort.rights = 0; }
    return;
  }
  merge_one();
  if (sort.lefts + sort.rights > 0) { return; }
  if (sort.right == NONE) {
    set_next(sort.last, NONE);
    begin_pass(sort.first, select(2 * sort.width, 0, sort.merges == 1));
  } else {
    sort.merges++;
    sort.left = sort.right;
    sort.rights = sort.width;
    sort.skips = sort.width;
  }
}
