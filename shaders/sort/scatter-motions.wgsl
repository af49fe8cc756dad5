// The last stage of the counting sort: every disc's motion follows its shape.
import package::lib::buffers::{aside, control, grid, motions, params, places, stale, ticks};
import package::lib::{invocation::{GROUP, Invocation, number_of}, structs::Motion};
import package::step::schedule::sorting;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot >= params.count || !sorting()) { return; }
  let words = aside[slot];
  motions[places[slot]] = Motion(vec2i(words.xy), i32(words.z), words.w);
}
