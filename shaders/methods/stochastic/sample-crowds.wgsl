// A workgroup takes a crowded stochastic bin in waves. The pairs (a, b) with one sum a + b share no disc,
// and follow every pair that the sequential loop has before them on either disc.
import package::lib::buffers::{bin_starts, capsules, carried, control, crowds, grid, motions, movers, params, part, rings, shapes, tally, ticks};
import package::lib::{gather::{end_gathering, gather_count}, invocation::GROUP, structs::Crowd, tally::CHECKS,
  variants::{MOVERS, OBSTACLES}};
import package::methods::stochastic::{members::members, sampling::{may_collide, sample_pair, share_cell}};
import package::step::schedule::has_work;

// In a slice, of up to GROUP pairs each. Among obstacles a pair can cost far more.
const ROUNDS = 1024u;
const ROUNDS_AMONG_OBSTACLES = 64u;

var<workgroup> listed: u32;
var<workgroup> shared_crowd: Crowd;

@compute @workgroup_size(GROUP)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  if (!has_work()) { return; }
  if (lane == 0) { listed = select(0, atomicLoad(&crowds.listed), atomicLoad(&crowds.stall) == 0); }
  let total = workgroupUniformLoad(&listed);
  var checks = 0u;
  var rounds = 0u;
  let most_rounds = select(ROUNDS, ROUNDS_AMONG_OBSTACLES, OBSTACLES || MOVERS);
  for (var entry = group.x; entry < total && rounds < most_rounds; entry += groups.x) {
    if (lane == 0) { shared_crowd = crowds.entries[entry]; }
    let crowd = workgroupUniformLoad(&shared_crowd);
    let start = bin_starts[crowd.bin];
    let last = bin_starts[crowd.bin + 1] - start - 1;
    var wave = crowd.wave;
    for (; wave < 2 * last && rounds < most_rounds; wave++) {
      let lowest = max(wave, last) - last;
      for (var a = lowest + lane; 2 * a < wave; a += GROUP) {
        let slot = members(start + vec2u(a, wave - a));
        if (!share_cell(slot)) { continue; }
        checks++;
        if (may_collide(slot)) { sample_pair(slot); }
      }
      rounds += 1 + (wave / 2 - lowest) / GROUP;
      storageBarrier();
    }
    if (lane == 0 && wave > crowd.wave) {
      crowds.entries[entry].wave = wave;
      if (wave == 2 * last) { atomicAdd(&crowds.finished, 1); }
    }
  }
  gather_count(CHECKS, checks);
  end_gathering(group.x * GROUP + lane);
}
