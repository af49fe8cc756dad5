// A workgroup scans one band and claims its range with one atomic, so bands may land in any order.
import package::lib::invocation::GROUP;
import package::yardstick::gas::{counts, gas, placed, starts};

var<workgroup> sums: array<u32, GROUP>;

@compute @workgroup_size(GROUP)
fn main(@builtin(workgroup_id) band: vec3u, @builtin(local_invocation_index) lane: u32) {
  let run = (gas.band + GROUP - 1) / GROUP;
  let first = band.x * gas.band + lane * run;
  let end = min(first + run, min((band.x + 1) * gas.band, gas.across * (gas.across + 1)));
  var sum = 0u;
  for (var cell = first; cell < end; cell++) { sum += atomicLoad(&counts[cell]); }
  sums[lane] = sum;
  workgroupBarrier();
  if (lane == 0) {
    var total = 0u;
    for (var k = 0u; k < GROUP; k++) { total += sums[k]; }
    var start = atomicAdd(&placed, total);
    for (var k = 0u; k < GROUP; k++) {
      let own = sums[k];
      sums[k] = start;
      start += own;
    }
  }
  workgroupBarrier();
  var start = sums[lane];
  for (var cell = first; cell < end; cell++) {
    starts[cell] = start;
    start += atomicLoad(&counts[cell]);
    atomicStore(&counts[cell], 0);
  }
}
