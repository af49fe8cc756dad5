// Counts values into bins of one width. Each bin is a sum of four words.
#include "sums.wgsl"

struct Bins { count: u32, width: u32 }
@binding(auto) var<uniform> bins: Bins;

fn count_value(value: i32) {
  let bin = u32(value) / bins.width;
  if (bin < bins.count) { add_count(4 * bin, 1, 1); }
}
