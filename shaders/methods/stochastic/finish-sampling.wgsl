// Completes a stochastic step, unless a crowded bin is unfinished.
import package::lib::buffers::{control, crowds, part, ticks};
import package::step::schedule::{SLICE_SPENT, end_response, has_work};

@compute @workgroup_size(1)
fn main() {
  if (!has_work()) { return; }
  let unfinished = atomicLoad(&crowds.finished) < atomicLoad(&crowds.listed);
  control.stall = max(atomicLoad(&crowds.stall), select(0, SLICE_SPENT, unfinished));
  if (control.stall != 0) { return; }
  atomicStore(&crowds.listed, 0);
  atomicStore(&crowds.finished, 0);
  end_response();
}
