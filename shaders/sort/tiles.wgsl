// The scan takes the bins in tiles, one to a workgroup, and a run of them to an invocation.

const RUN = 4u; // vectors of four bins
const FEW_TILES = 8u; // up to here each workgroup adds up the bins before it, which saves a dispatch

var<storage> bin_counts: array<vec4u>; // as in buffers.wgsl, but four at a time

fn total_of(counts: vec4u) -> u32 { return counts.x + counts.y + counts.z + counts.w; }
