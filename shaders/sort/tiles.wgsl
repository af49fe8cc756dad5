// The exclusive prefix sum of counts, in two dispatches. It takes them in tiles, one to a workgroup, and a run of them to an
// invocation. A run's cells and the pair finder both use it.
import package::lib::{buffers::tile_totals, invocation::GROUP};

const RUN = 4u; // vectors of four bins
const FEW_TILES = 8u; // up to here each workgroup adds up the bins before it, which saves `sum_tile`
const TEAM = 16u; // runs are also added up in teams, so that one barrier does and no invocation adds more than a few numbers

// As in lib/buffers.wgsl, but four at a time.
var<storage> bin_counts: array<vec4u>;
var<storage> bin_starts: array<vec4u>;

var<workgroup> run_totals: array<u32, GROUP>;
var<workgroup> team_totals: array<atomic<u32>, 8>;
var<workgroup> total: atomic<u32>; // of this tile in `sum_tile`, and of the earlier ones in `scan_tile`

fn total_of(counts: vec4u) -> u32 { return counts.x + counts.y + counts.z + counts.w; }

fn sum_tile(tile: u32, lane: u32) {
  var mine = vec4u(0);
  for (var k = 0u; k < RUN; k++) { mine += bin_counts[(tile * RUN + k) * GROUP + lane]; }
  atomicAdd(&total, total_of(mine));
  workgroupBarrier();
  if (lane == 0) { tile_totals[tile] = atomicLoad(&total); }
}

fn share_of_earlier_tiles(tile: u32, tiles: u32, lane: u32) -> u32 {
  var share = 0u;
  if (tiles <= FEW_TILES) {
    for (var k = lane; k < tile * GROUP * RUN; k += GROUP) { share += total_of(bin_counts[k]); }
  } else {
    for (var k = lane; k < tile; k += GROUP) { share += tile_totals[k]; }
  }
  return share;
}

fn scan_tile(tile: u32, tiles: u32, lane: u32) {
  let first = (tile * GROUP + lane) * RUN;
  var mine = vec4u(0);
  for (var k = 0u; k < RUN; k++) { mine += bin_counts[first + k]; }
  run_totals[lane] = total_of(mine);
  atomicAdd(&team_totals[lane / TEAM], total_of(mine));
  atomicAdd(&total, share_of_earlier_tiles(tile, tiles, lane));
  workgroupBarrier();

  var start = atomicLoad(&total);
  for (var team = 0u; team < lane / TEAM; team++) { start += atomicLoad(&team_totals[team]); }
  for (var other = lane - lane % TEAM; other < lane; other++) { start += run_totals[other]; }
  for (var k = 0u; k < RUN; k++) {
    let counts = bin_counts[first + k];
    bin_starts[first + k] = start + vec4u(0, counts.x, counts.x + counts.y, counts.x + counts.y + counts.z);
    start += total_of(counts);
  }
}
