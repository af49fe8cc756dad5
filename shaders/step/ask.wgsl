// Counts the steps in a caller's encoder, one to a workgroup. Only a submitted encoder counts.
var<storage> asked: atomic<u32>;

@compute @workgroup_size(1)
fn main() { atomicAdd(&asked, 1); }
