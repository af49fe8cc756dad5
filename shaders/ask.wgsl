// Counts the steps in a caller's encoder, one to a workgroup. Only a submitted encoder counts.

@binding(auto) var<storage, read_write> asked: atomic<u32>;

@compute @workgroup_size(1)
fn main() { atomicAdd(&asked, 1); }
