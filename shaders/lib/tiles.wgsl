// The scan takes the bins in tiles, one to a workgroup, and a run of them to an invocation.
#include "grid.wgsl"

const RUN = 4u; // vectors of four bins
const TILE = 2048u; // bins: GROUP * RUN * 4
const FEW_TILES = 8u; // up to here each workgroup adds up the bins before it, which saves a dispatch

@binding(auto) var<storage, read> bin_counts: array<vec4u>;

fn total_of(counts: vec4u) -> u32 { return counts.x + counts.y + counts.z + counts.w; }
