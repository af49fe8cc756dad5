// The first half of the prefix sum: how many discs each tile of bins holds.
import package::lib::buffers::{control, grid, stale, ticks, tile_totals};
import package::lib::invocation::GROUP;
import package::sort::tiles::{bin_counts, sum_tile};
import package::step::schedule::sorting;

@compute @workgroup_size(GROUP)
fn main(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) lane: u32) {
  if (sorting()) { sum_tile(tile.x, lane); }
}
