// One slice of the histogram of distances between discs, for the pair correlation.
import package::lib::buffers::{bin_starts, bins, carried, choice, grid, motions, params, part, shapes, tally};
import package::lib::{arithmetic::magnitude, box::nearest, invocation::{GROUP, Invocation, number_of}, sums::count_value};
import package::measure::choice::is_chosen;
import package::sort::near_cells::{search_around, seeker};

fn found(slot: u32, other: u32) -> bool {
  if (is_chosen(other)) { count_value(magnitude(nearest(shapes[other].position - seeker.position))); }
  return true;
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = part.first + number_of(invocation);
  if (slot < params.count && is_chosen(slot)) { search_around(slot); }
}
