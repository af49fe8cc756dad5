// How every exact method hands over a contact.
#include "pairs.wgsl"
#include "step.wgsl"
#include "tally.wgsl"

fn record(a: u32, b: u32) {
  let pair = claim(lists.contacts, a, CONTACTS_FULL);
  if (pair == NO_ROOM) { return; }
  let slots = select(vec2u(b, a), vec2u(a, b), bodies[a].rank < bodies[b].rank);
  let next = vec2u(atomicExchange(&heads[slots.x], end_of(pair, 0)), atomicExchange(&heads[slots.y], end_of(pair, 1)));
  pairs[pair].slots = array(slots.x, slots.y);
  pairs[pair].next = array(next.x, next.y);
  atomicStore(&pairs[pair].tokens, select(0, FIRST_OF_BOTH, all(next == vec2u(NONE))));
}

fn count_checks(checks: u32) {
  if (control.repeating != CONTACTS_FULL) { count_up(CHECKS, checks); }
}
