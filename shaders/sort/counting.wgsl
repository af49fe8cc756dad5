// The counting sort. `count_disc` counts each disc into its bin, the scan turns the counts into `bin_starts`, and the two
// scatters move the discs' records, one after the other so that they need room for only one.
import package::lib::buffers::{bin_counts, bin_starts, places};

// The order of arrival differs from run to run.
fn count_disc(slot: u32, bin: u32) { places[slot] = atomicAdd(&bin_counts[bin], 1); }

fn place_on_arrival(slot: u32, bin: u32) -> u32 { return bin_starts[bin] + places[slot]; }

// The first disc of a bin leaves its count at 0 for the next sort.
fn clear_count(slot: u32, bin: u32) {
  if (places[slot] == 0) { atomicStore(&bin_counts[bin], 0); }
}
