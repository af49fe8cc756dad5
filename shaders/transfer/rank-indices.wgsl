// The second stage of ranking the discs: one workgroup adds up the indices in use, a run of them to an invocation.
import package::lib::invocation::GROUP;
import package::transfer::ranks::ranks;

var<workgroup> totals: array<u32, GROUP>;

@compute @workgroup_size(GROUP)
fn main(@builtin(local_invocation_index) lane: u32) {
  let run = (arrayLength(&ranks) + GROUP - 1) / GROUP;
  let end = min((lane + 1) * run, arrayLength(&ranks));
  for (var k = lane * run; k < end; k++) { totals[lane] += countOneBits(atomicLoad(&ranks[k].in_use)); }
  workgroupBarrier();
  var before = 0u;
  for (var other = 0u; other < lane; other++) { before += totals[other]; }
  for (var k = lane * run; k < end; k++) {
    ranks[k].before = before;
    before += countOneBits(atomicLoad(&ranks[k].in_use));
  }
}
