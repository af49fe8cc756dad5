// The exclusive prefix sum of the bins' counts: where each bin's slots start.
import package::lib::buffers::{control, grid, stale, ticks, tile_totals};
import package::lib::invocation::GROUP;
import package::sort::tiles::{bin_counts, bin_starts, scan_tile};
import package::step::schedule::sorting;

@compute @workgroup_size(GROUP)
fn main(@builtin(workgroup_id) tile: vec3u, @builtin(num_workgroups) tiles: vec3u, @builtin(local_invocation_index) lane: u32) {
  if (sorting()) { scan_tile(tile.x, tiles.x, lane); }
}
