// Turns counts into running totals, in place. The first turn adds up each tile, and the last does the rest.
import package::lib::invocation::GROUP;
import package::pairs::buffers::{is_sorting, job, state, turn};

const EACH = 16u; // counts to an invocation

var<storage> counts: array<u32>;
var<storage> tile_sums: array<u32>;

var<workgroup> lane_sums: array<u32, GROUP>;
var<workgroup> before_tile: atomic<u32>;

@compute @workgroup_size(GROUP)
fn main(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) lane: u32) {
  let is_wanted = turn.is_of_bins == 0 || is_sorting();
  let length = select(job.count + 1, job.bin_mask + 2, turn.is_of_bins != 0);
  let first = (tile.x * GROUP + lane) * EACH;
  let end = select(0, min(first + EACH, length), is_wanted);
  var mine = 0u;
  for (var k = first; k < end; k++) { mine += counts[k]; }
  lane_sums[lane] = mine;
  var earlier = 0u;
  for (var other = lane; other < tile.x * turn.is_last; other += GROUP) { earlier += tile_sums[other]; }
  atomicAdd(&before_tile, earlier);
  workgroupBarrier();

  if (!is_wanted || (turn.is_last == 0 && lane + 1 < GROUP)) { return; }
  var total = atomicLoad(&before_tile);
  for (var other = 0u; other < lane; other++) { total += lane_sums[other]; }
  if (turn.is_last == 0) {
    tile_sums[tile.x] = total + mine;
    return;
  }
  for (var k = first; k < end; k++) {
    total += counts[k];
    counts[k] = total;
  }
}
