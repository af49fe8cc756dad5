// For the last stage of a step: one workgroup, whose first invocation alone touches `control` for writing.
#include "schedule.wgsl"
#include "part.wgsl"

@binding(auto) var<storage, read_write> control: Control;

// A resuming dispatch carries on a step whose slice was spent, and never starts on the next.
fn has_work() -> bool { return select(running(), control.stall == SLICE_SPENT, part.resumes != 0); }

fn commit_step() {
  control = Control(control.step + 1, 0, 0, 0, 0, control.drained, max(control.deepest, control.depth));
}
