// The discs stay in their slots, and the counting sort lists the slots of each bin, in the order of priorities.
// These members follow the starts in `bin_starts`, since `sample` can bind no more buffers.
import package::lib::buffers::{bin_starts, grid, priorities};

fn member(k: u32) -> u32 { return bin_starts[grid.first_member + k]; }
fn members(k: vec2u) -> vec2u { return vec2u(member(k.x), member(k.y)); }

fn size_of(bin: u32) -> u32 { return bin_starts[bin + 1] - bin_starts[bin]; }

// It comes after the discs of its bin that have a lower priority.
fn enrol(slot: u32, bin: u32, priority: u32) {
  let start = bin_starts[bin];
  let end = bin_starts[bin + 1];
  var place = start;
  for (var k = start; k < end; k++) { place += u32(priorities[k] < priority); }
  bin_starts[grid.first_member + place] = slot;
}
