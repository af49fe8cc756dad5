// The sums that most invocations add to are gathered in the workgroup, which then adds to the tally once.
// A stage that gathers must call `end_gathering`, in all its invocations.
import package::lib::{invocation::GROUP, sums::{energy_of, momentum_of},
  tally::{COUNT, ENERGY, MASS, MOMENTUM_X, MOMENTUM_Y, SUM_COUNT, add_up, choose_copy}};

var<workgroup> gathered: array<array<atomic<u32>, 4>, SUM_COUNT>;

// What one workgroup counts must fit 32 bits.
fn gather_count(sum: u32, value: u32) { atomicAdd(&gathered[sum][0], value); }

// As `add_word` in sums.wgsl.
fn gather_word(sum: u32, word: u32, value: u32, carry: u32) -> u32 {
  let added = value + carry;
  if (added == 0) { return carry; }
  let before = atomicAdd(&gathered[sum][word], added);
  return u32(before + added < before);
}

fn gather_wide(sum: u32, value: vec4u) {
  gather_word(sum, 3, value.w, gather_word(sum, 2, value.z, gather_word(sum, 1, value.y, gather_word(sum, 0, value.x, 0))));
}

fn gather_motion(mass: i32, velocity: vec2i) {
  gather_count(COUNT, 1);
  gather_count(MASS, u32(mass));
  gather_wide(ENERGY, energy_of(mass, velocity));
  gather_wide(MOMENTUM_X, momentum_of(mass, velocity.x));
  gather_wide(MOMENTUM_Y, momentum_of(mass, velocity.y));
}

// `number` counts the invocations of the dispatch.
fn end_gathering(number: u32) {
  workgroupBarrier();
  let sum = number % GROUP;
  if (sum >= SUM_COUNT) { return; }
  choose_copy(number / GROUP);
  add_up(sum, vec4u(atomicLoad(&gathered[sum][0]), atomicLoad(&gathered[sum][1]), atomicLoad(&gathered[sum][2]), atomicLoad(&gathered[sum][3])));
}
