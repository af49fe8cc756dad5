// The overlapping pairs of a step. A pair has two ends, one at each of its discs. A disc's chain is the linked list
// of the ends at it: `heads` has the first, and `Pair.next` the rest.
import package::lib::buffers::{control, heads, lists, pairs, shapes, shards};
import package::lib::{discs::{disc_in, update_disc}, invocation::GROUP, shards::{COUNTERS, NO_ENTRY, claim},
  tally::{CHECKS, choose_copy, count_up}, variants::INSTANT};
import package::contacts::hard::collide::collide;
import package::step::schedule::CONTACTS_FULL;

const NONE = 0u; // ends are numbered from 2
const OLDEST_OF_BOTH = 4u; // in `tokens`: neither disc had a pair when this one was recorded

fn end_of(pair: u32, side: u32) -> u32 { return 2 * pair + 2 + side; }
fn pair_of(end: u32) -> u32 { return end / 2 - 1; }
fn slots_of(pair: u32) -> vec2u { return vec2u(pairs[pair].slots[0], pairs[pair].slots[1]); }

// The pair goes to the head of both discs' chains.
fn record(pair: u32, a: u32, b: u32) {
  if (pair == NO_ENTRY) { return; }
  let slots = select(vec2u(b, a), vec2u(a, b), shapes[a].priority < shapes[b].priority);
  pairs[pair].slots = array(slots.x, slots.y);
  if (!INSTANT) { return; } // no order matters, so there are no chains
  let next = vec2u(atomicExchange(&heads[slots.x], end_of(pair, 0)), atomicExchange(&heads[slots.y], end_of(pair, 1)));
  pairs[pair].next = array(next.x, next.y);
  atomicStore(&pairs[pair].tokens, select(0, OLDEST_OF_BOTH, all(next == vec2u(NONE))));
}

var<private> held = vec2u(NO_ENTRY);

// How every exact method hands over a contact between two slots. The last one that an invocation finds is kept
// back for `end_search`, which records a whole workgroup's at once.
fn hold(a: u32, b: u32) {
  if (held.x != NO_ENTRY) { record(claim(lists.contacts, a, CONTACTS_FULL), held.x, held.y); }
  held = vec2u(a, b);
}

var<workgroup> group_checks: atomic<u32>;
var<workgroup> group_held: atomic<u32>;
var<workgroup> first_held: u32; // in the workgroup's shard

// For all invocations of a workgroup, which counts its checks and claims room for its held pairs with one atomic each.
fn end_search(number: u32, checks: u32) {
  let size = lists.contacts;
  let shard = (number / GROUP) & (size.shards - 1);
  atomicAdd(&group_checks, checks);
  var order = 0u;
  if (held.x != NO_ENTRY) { order = atomicAdd(&group_held, 1); }
  workgroupBarrier();
  if (number % GROUP == 0) {
    first_held = atomicAdd(&shards.words[shard * COUNTERS], atomicLoad(&group_held));
    choose_copy(number / GROUP);
    if (control.repeating != CONTACTS_FULL) { count_up(CHECKS, atomicLoad(&group_checks)); }
  }
  workgroupBarrier();
  if (held.x == NO_ENTRY) { return; }
  order += first_held;
  var pair = shard * size.shard_capacity + order;
  if (order >= size.shard_capacity) { pair = claim(size, held.x, CONTACTS_FULL); }
  record(pair, held.x, held.y);
}

// No other invocation may touch the pair's discs meanwhile, which the tokens of queue.wgsl see to.
fn resolve(pair: u32) {
  let slots = slots_of(pair);
  let a = disc_in(slots.x);
  let b = disc_in(slots.y);
  let after = collide(a, b);
  update_disc(slots.x, a, after.a);
  update_disc(slots.y, b, after.b);
}
