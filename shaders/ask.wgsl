// Counts the steps in a caller's encoder, one to a workgroup. Only a submitted encoder counts.
import package::lib::buffers::asked;

@compute @workgroup_size(1)
fn main() { atomicAdd(&asked, 1); }
