// The counting sort: the first turn counts each sketch into its bin, and the last, after the scan, takes it to its slot.
import package::lib::invocation::{GROUP, Invocation, number_of};
import package::pairs::buffers::{Sketch, job, point_counts, point_starts, sketches, sorted, state, turn};
import package::pairs::cells::{bin_of, level_of};

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let index = number_of(invocation);
  if (index >= job.count) { return; }
  let sketch = sketches[index];
  let bin = bin_of(sketch);
  if (turn.is_last != 0) {
    let slot = point_starts[bin] + atomicSub(&point_counts[bin], 1) - 1;
    sorted[slot] = sketch;
    return;
  }
  atomicAdd(&point_counts[bin], 1);
  let level = 1u << level_of(sketch);
  if ((atomicLoad(&state.levels) & level) == 0) { atomicOr(&state.levels, level); }
}
