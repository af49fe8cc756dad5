// Which step the GPU is on, and whether it may take it.
import package::lib::{buffers::{control, grid, part, stale, ticks}, structs::{Control, PLANNED, TICKS, Tick},
  variants::{FINISHED_LATER, PISTONS}};

// The values of `control.stall`. src/backends/gpu/stalls.ts says who raises each, and what follows.
const CONTACTS_FULL = 1u;
const NEIGHBORS_FULL = 2u;
const SLICE_SPENT = 3u;
const LONG_CHAINS = 4u;
const FULL_CELLS = 5u;
const TOO_CROWDED = 6u;
const HITS_FULL = 7u;

// The values of `control.watch`. Every so many steps, watch.wgsl must let the next one begin.
const WATCH_EVERY = 32u;
const UNCHECKED = 1u;
const HELD = 2u;

fn now() -> Tick {
  var tick = ticks[control.step % TICKS];
  if (!PISTONS) { return tick; }
  let is_pushed = control.pistons.is_pushed != vec4u(0);
  tick.low = select(tick.low, control.pistons.faces.xz, is_pushed.xz);
  tick.high = select(tick.high, control.pistons.faces.yw, is_pushed.yw);
  tick.low_velocity = select(tick.low_velocity, control.pistons.speeds.xz, is_pushed.xz);
  tick.high_velocity = select(tick.high_velocity, -control.pistons.speeds.yw, is_pushed.yw);
  return tick;
}

// Every stage does nothing while the step is stalled or held, or the host has planned no tick for it.
fn running() -> bool { return (control.stall | control.watch) == 0 && (now().flags & PLANNED) != 0 && now().step_number == control.step + 1; }

fn sorting() -> bool { return running() && (grid.on_demand == 0 || stale == now().step_number); }

// For a stage that works in slices. A resuming dispatch carries on a stalled step, and never starts on the next.
fn has_work() -> bool { return select(running(), control.stall == SLICE_SPENT, part.resumes != 0); }

// For one invocation of the last stage of a step.
fn commit_step() {
  let watch = select(0, UNCHECKED, (control.step + 1) % WATCH_EVERY == 0);
  control = Control(control.step + 1, 0, 0, 0, 0, control.drained, max(control.deepest, control.depth), 0, watch, control.pistons);
}

// For one invocation of the stage that answers the last contact.
fn end_response() {
  if (FINISHED_LATER) { control.answered = 1; } else { commit_step(); }
}

fn finishing() -> bool { return control.answered != 0; }
