// Lets the next step begin, unless a counter has passed its allowance: the twin of `isAlarmed` in src/backends/alarm.ts.
import package::lib::buffers::{control, params, tally};
import package::lib::{invocation::GROUP, tally::{CLAMPED_MOVES, COLLISIONS, DEEP_CONTACTS, FAST_MOVES}};
import package::step::schedule::{HELD, WATCH_EVERY};

// One component for each counter. Only low words are compared, as no counter gets 2^31 away from its limit.
struct Alarm { limits: vec4u, a_check: vec4u, step: u32 }
var<uniform> alarm: Alarm;

var<workgroup> counted: array<atomic<u32>, 4>;

@compute @workgroup_size(GROUP)
fn main(@builtin(local_invocation_index) lane: u32) {
  let sums = vec4u(COLLISIONS, FAST_MOVES, DEEP_CONTACTS, CLAMPED_MOVES);
  for (var copy = lane; copy < params.tally_copies; copy += GROUP) {
    for (var k = 0u; k < 4; k++) { atomicAdd(&counted[k], atomicLoad(&tally.words[4 * sums[k] * params.tally_copies + copy])); }
  }
  workgroupBarrier();
  if (lane != 0 || control.watch == 0) { return; }
  let checks = (control.step - alarm.step + WATCH_EVERY - 1) / WATCH_EVERY;
  var verdict = 0u;
  for (var k = 0u; k < 4; k++) {
    let left = alarm.limits[k] + checks * alarm.a_check[k] - atomicLoad(&counted[k]);
    if (left >= 0x80000000) { verdict = HELD; }
  }
  control.watch = verdict;
}
