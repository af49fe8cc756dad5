// The stochastic method: one invocation gives every pair of a bin its chance, in the order of priorities.
import package::lib::buffers::{bin_starts, capsules, carried, control, crowds, grid, motions, movers, params, rings, shapes, tally, ticks};
import package::lib::{gather::{end_gathering, gather_count}, invocation::{GROUP, Invocation, number_of}, structs::Crowd, tally::CHECKS};
import package::methods::stochastic::{members::members, sampling::{may_collide, sample_pair, share_cell}};
import package::step::schedule::{FULL_CELLS, TOO_CROWDED, running};

const MOST_IN_CELL = 65536u; // LIMITS.cellDiscs

fn sample_bin(bin: u32) {
  let start = bin_starts[bin];
  let end = bin_starts[bin + 1];
  if (end - start > grid.crowd) {
    if (end - start > grid.most_ordered) { atomicMax(&crowds.stall, select(FULL_CELLS, TOO_CROWDED, end - start > MOST_IN_CELL)); }
    crowds.entries[atomicAdd(&crowds.listed, 1)] = Crowd(bin, 1);
    return;
  }

  if (end - start < 2) { return; }

  // Each invocation first skips to its next pair that may collide, so that all of a workgroup reach the costly code together.
  var checks = 0u;
  var next = vec2u(start, start + 1);
  loop {
    var slot: vec2u;
    var likely: bool;
    loop {
      slot = members(next);
      next = select(vec2u(next.x, next.y + 1), next.xx + vec2u(1, 2), next.y + 1 == end);
      checks += u32(share_cell(slot));
      likely = share_cell(slot) & may_collide(slot);
      continuing { break if likely | (next.y == end); }
    }
    if (likely) { sample_pair(slot); }
    continuing { break if next.y == end; }
  }
  gather_count(CHECKS, checks);
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let bin = number_of(invocation);
  if (!running()) { return; }
  if (bin < grid.bin_count) { sample_bin(bin); }
  end_gathering(bin);
}
