// Resolves the pairs that are ready, all at once, and hands their discs on.
#include "lib/collide.wgsl"
#include "lib/queue.wgsl"
#include "lib/step.wgsl"

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let index = index_of(invocation);
  let shape = lists.contacts;
  let shard = index / shape.lanes;
  let total = queued_in(shard);
  choose_stripe(index);
  for (var k = index % shape.lanes; k < total; k += shape.lanes) {
    let pair = queue[half_start(part.remaining + 1) + shard * shape.room + k];
    collide(slots_of(pair));
    promote(pairs[pair].next[0]);
    promote(pairs[pair].next[1]);
  }
}
