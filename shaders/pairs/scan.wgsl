// The prefix sum, of the points in each bin or of the pairs of each point. The first turn adds up each tile.
import package::lib::buffers::tile_totals;
import package::lib::invocation::GROUP;
import package::pairs::buffers::turn;
import package::sort::tiles::{bin_counts, bin_starts, scan_tile, sum_tile};

@compute @workgroup_size(GROUP)
fn main(@builtin(workgroup_id) tile: vec3u, @builtin(num_workgroups) tiles: vec3u, @builtin(local_invocation_index) lane: u32) {
  if (turn.is_last == 0) { sum_tile(tile.x, lane); } else { scan_tile(tile.x, tiles.x, lane); }
}
