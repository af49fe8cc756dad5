// One workgroup resolves whatever the waves have left, with barriers in place of dispatches,
// and then completes the step. A long chain takes several slices, so that no dispatch runs for long.
import package::lib::buffers::{carried, control, lists, motions, pairs, params, part, shapes, shards, tally, ticks};
import package::lib::{gather::end_gathering, invocation::GROUP, shards::COUNTERS, tally::choose_copy, variants::INSTANT};
import package::contacts::hard::queue::{NOT_READY, grant, queue_start};
import package::contacts::list::{pair_of, resolve};
import package::step::schedule::{LONG_CHAINS, SLICE_SPENT, end_response, has_work};

const ROUNDS = 512u; // in a slice, of up to GROUP pairs each
const IDLE = 0xffffffffu;

var<workgroup> tail: atomic<u32>; // of the queue
var<workgroup> shared_value: u32;

// Where the queue goes on, or IDLE. A stall that the search has raised becomes the step's here.
fn open_slice() -> u32 {
  if (!has_work()) { return IDLE; }
  control.stall = atomicLoad(&shards.stall);
  if (control.stall != 0) { return IDLE; }
  atomicStore(&tail, atomicLoad(&shards.drain_length));
  return control.drained;
}

fn close_slice(head: u32, depth: u32) {
  let end = atomicLoad(&tail);
  control.drained = head;
  control.depth += depth;
  control.stall = select(select(SLICE_SPENT, 0, head == end), LONG_CHAINS, atomicLoad(&shards.long_chains) != 0);
  atomicStore(&shards.drain_length, select(end, 0, control.stall == 0));
  if (control.stall == 0) { end_response(); }
}

fn hand_on(end: u32) {
  if (grant(end) != NOT_READY) { atomicStore(&shards.words[queue_start(0) + atomicAdd(&tail, 1)], pair_of(end)); }
}

@compute @workgroup_size(GROUP)
fn main(@builtin(local_invocation_index) lane: u32) {
  if (lane == 0) { shared_value = open_slice(); }
  var head = workgroupUniformLoad(&shared_value);
  if (head == IDLE) { return; }
  // Empties the list and the waves' queues for the next step.
  for (var shard = lane; shard < lists.contacts.shards; shard += GROUP) {
    for (var wave = 0u; wave < part.wave; wave++) { atomicStore(&shards.words[shard * COUNTERS + wave], 0); }
  }

  choose_copy(lane);
  var depth = 0u;
  var end_of_wave = head;
  for (var round = 0u; round < ROUNDS && INSTANT; round++) {
    storageBarrier();
    workgroupBarrier();
    if (lane == 0) { shared_value = atomicLoad(&tail); }
    let end = workgroupUniformLoad(&shared_value);
    if (head == end) { break; }
    if (head >= end_of_wave) { depth++; end_of_wave = end; }
    if (head + lane < end) {
      let pair = atomicLoad(&shards.words[queue_start(0) + head + lane]);
      resolve(pair);
      hand_on(pairs[pair].next[0]);
      hand_on(pairs[pair].next[1]);
    }
    head = min(head + GROUP, end);
  }
  storageBarrier();
  end_gathering(lane);
  if (lane == 0) { close_slice(head, depth); }
}
