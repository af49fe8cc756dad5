// Every disc's shape to its new slot. Its motion is set aside in turn.
import package::lib::buffers::{aside, bin_counts, bin_starts, control, grid, motions, params, places, shapes, stale, ticks};
import package::lib::{invocation::{GROUP, Invocation, number_of}, structs::Shape};
import package::sort::{counting::{clear_count, place_on_arrival}, grid_plan::bin_of};
import package::step::schedule::sorting;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot >= params.count || !sorting()) { return; }
  let words = aside[slot];
  let shape = Shape(vec2i(words.xy), i32(words.z), words.w);
  let bin = bin_of(shape.position, shape.radius);
  let new_slot = place_on_arrival(slot, bin);
  clear_count(slot, bin);
  shapes[new_slot] = shape;
  places[slot] = new_slot;
  let motion = motions[slot];
  aside[slot] = vec4u(vec2u(motion.velocity), u32(motion.mass), motion.index);
}
