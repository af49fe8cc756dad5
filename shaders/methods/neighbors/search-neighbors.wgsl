// The neighbour method's search: tests the listed pairs.
import package::lib::buffers::{control, heads, lists, neighbor_shards, neighbors, pairs, params, part, shapes, shards, tally, ticks};
import package::lib::{arithmetic::shorter, box::nearest, invocation::{GROUP, Invocation}, shards::COUNTERS,
  tally::choose_copy, turns::number_in_turn, variants::TOUCHES};
import package::contacts::list::{count_checks, record};
import package::step::schedule::{NEIGHBORS_FULL, running};

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let number = number_in_turn(invocation);
  let size = lists.neighbors;
  let shard = number / size.lanes;
  if (shard >= size.shards || !running()) { return; }
  if (atomicLoad(&neighbor_shards.lost) != 0) {
    if (number == 0) { atomicStore(&shards.stall, NEIGHBORS_FULL); }
    return;
  }
  let listed = min(atomicLoad(&neighbor_shards.words[shard * COUNTERS]), size.shard_capacity);
  let lane = number % size.lanes;
  for (var k = lane; TOUCHES && k < listed; k += size.lanes) {
    let slots = neighbors[shard * size.shard_capacity + k];
    let a = shapes[slots.x];
    let b = shapes[slots.y];
    if (shorter(nearest(b.position - a.position), a.radius + b.radius)) { record(slots.x, slots.y); }
  }
  choose_copy(shard);
  if (lane == 0) { count_checks(listed); }
}
