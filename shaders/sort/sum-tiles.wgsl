// The first half of the scan: how many discs each tile of bins holds.
import package::lib::buffers::{control, grid, stale, ticks, tile_totals};
import package::lib::invocation::GROUP;
import package::sort::tiles::{RUN, bin_counts, total_of};
import package::step::schedule::sorting;

var<workgroup> total: atomic<u32>;

@compute @workgroup_size(GROUP)
fn main(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) lane: u32) {
  if (!sorting()) { return; }
  var mine = vec4u(0);
  for (var k = 0u; k < RUN; k++) { mine += bin_counts[(tile.x * RUN + k) * GROUP + lane]; }
  atomicAdd(&total, total_of(mine));
  workgroupBarrier();
  if (lane == 0) { tile_totals[tile.x] = atomicLoad(&total); }
}
