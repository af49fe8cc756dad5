// The neighbour method's search: tests the listed pairs.
import package::lib::buffers::{control, heads, lists, neighbor_shards, neighbors, pairs, params, part, shapes, shards, tally, ticks};
import package::lib::{arithmetic::shorter, box::nearest, invocation::{GROUP, Invocation}, shards::COUNTERS,
  turns::number_in_turn, variants::TOUCHES};
import package::contacts::list::{end_search, hold};
import package::step::schedule::{NEIGHBORS_FULL, running};

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let number = number_in_turn(invocation);
  let size = lists.neighbors;
  let shard = number / size.lanes;
  if (!running()) { return; }
  var listed = 0u;
  if (atomicLoad(&neighbor_shards.lost) != 0) {
    if (number == 0) { atomicStore(&shards.stall, NEIGHBORS_FULL); }
  } else if (shard < size.shards) {
    listed = min(atomicLoad(&neighbor_shards.words[shard * COUNTERS]), size.shard_capacity);
  }
  let lane = number % size.lanes;
  for (var k = lane; TOUCHES && k < listed; k += size.lanes) {
    let slots = neighbors[shard * size.shard_capacity + k];
    let a = shapes[slots.x];
    let b = shapes[slots.y];
    if (shorter(nearest(b.position - a.position), a.radius + b.radius)) { hold(slots.x, slots.y); }
  }
  end_search(number, select(0, listed, lane == 0));
}
