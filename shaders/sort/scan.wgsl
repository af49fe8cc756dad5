// The exclusive prefix sum of the bins' counts: where each bin's slots start.
import package::lib::buffers::{control, grid, stale, ticks, tile_totals};
import package::lib::invocation::GROUP;
import package::sort::tiles::{FEW_TILES, RUN, bin_counts, total_of};
import package::step::schedule::sorting;

var<storage> bin_starts: array<vec4u>; // as in lib/buffers.wgsl, but four at a time

// Runs are also added up in teams, so that one barrier does and no invocation adds more than a few numbers.
const TEAM = 16u;
var<workgroup> run_totals: array<u32, GROUP>;
var<workgroup> team_totals: array<atomic<u32>, 8>;
var<workgroup> before_tile: atomic<u32>;

fn share_of_earlier_tiles(tile: u32, tiles: u32, lane: u32) -> u32 {
  var share = 0u;
  if (tiles <= FEW_TILES) {
    for (var k = lane; k < tile * GROUP * RUN; k += GROUP) { share += total_of(bin_counts[k]); }
  } else {
    for (var k = lane; k < tile; k += GROUP) { share += tile_totals[k]; }
  }
  return share;
}

@compute @workgroup_size(GROUP)
fn main(
  @builtin(workgroup_id) tile: vec3u,
  @builtin(num_workgroups) tiles: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  if (!sorting()) { return; }
  let first = (tile.x * GROUP + lane) * RUN;
  var mine = vec4u(0);
  for (var k = 0u; k < RUN; k++) { mine += bin_counts[first + k]; }
  run_totals[lane] = total_of(mine);
  atomicAdd(&team_totals[lane / TEAM], total_of(mine));
  atomicAdd(&before_tile, share_of_earlier_tiles(tile.x, tiles.x, lane));
  workgroupBarrier();

  var start = atomicLoad(&before_tile);
  for (var team = 0u; team < lane / TEAM; team++) { start += atomicLoad(&team_totals[team]); }
  for (var other = lane - lane % TEAM; other < lane; other++) { start += run_totals[other]; }
  for (var k = 0u; k < RUN; k++) {
    let counts = bin_counts[first + k];
    bin_starts[first + k] = start + vec4u(0, counts.x, counts.x + counts.y, counts.x + counts.y + counts.z);
    start += total_of(counts);
  }
}
