// Finds the discs with some ids. Each gives its slot plus one, and then all its words.
import package::lib::buffers::{carried, motions, params, shapes};
import package::lib::{discs::{ID, carried_at, column_of, disc_in}, invocation::{GROUP, Invocation, number_of}};

var<storage> wanted: array<u32>; // rising
var<storage> picked: array<u32>;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot >= params.count) { return; }
  let disc = disc_in(slot);
  let id = carried[carried_at(disc, ID)];
  var low = 0u;
  for (var high = arrayLength(&wanted) - 1; low < high;) {
    let middle = (low + high) / 2;
    if (wanted[middle] < id) { low = middle + 1; } else { high = middle; }
  }
  if (wanted[low] != id) { return; }
  let words = 8 + params.carried_words;
  picked[low * (1 + words)] = slot + 1;
  for (var word = 0u; word < words; word++) { picked[low * (1 + words) + 1 + word] = column_of(disc, word); }
}
