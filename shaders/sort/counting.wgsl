// The counting sort. `count_disc` sets each disc aside and counts it into its bin, the scan turns the counts into
// `bin_starts`, and `move_to_slot` brings the discs back, bin by bin.
import package::lib::buffers::{bin_counts, bin_starts, grid, motions, priorities, shapes, unsorted_motions, unsorted_shapes};
import package::lib::{discs::Disc, structs::{Motion, Shape}};
import package::sort::grid_plan::{bin_at, cell_of, fold_cell, level_of};

// A disc on its way. `order` is how many came to its bin before it, which differs from run to run.
struct Arrival { shape: Shape, motion: Motion, bin: u32, order: u32 }

fn bin_of(position: vec2i, radius: i32) -> u32 {
  let level = grid.levels[level_of(radius)];
  return bin_at(level, fold_cell(level, cell_of(level, position)));
}

// Radius, mass, index and order each fit 24 bits. The order travels in the top bytes of the other three,
// as a buffer of its own would take the last storage binding of drift-count.wgsl.
fn count_disc(slot: u32, disc: Disc) {
  let order = atomicAdd(&bin_counts[bin_of(disc.position, disc.radius)], 1);
  let words = vec3u(u32(disc.radius), u32(disc.mass), disc.index) | (vec3u(order, order >> 8, order >> 16) << vec3u(24));
  unsorted_shapes[slot] = vec4u(vec2u(disc.position), words.x, disc.priority);
  unsorted_motions[slot] = vec4u(vec2u(disc.velocity), words.yz);
}

// `source` is the slot that the disc had.
fn arrival_from(source: u32) -> Arrival {
  let first = unsorted_shapes[source];
  let second = unsorted_motions[source];
  let shape = Shape(vec2i(first.xy), i32(first.z & 0xffffff), first.w);
  let motion = Motion(vec2i(second.xy), i32(second.z & 0xffffff), second.w & 0xffffff);
  let order = (first.z >> 24) | ((second.z >> 24) << 8) | ((second.w >> 24) << 16);
  return Arrival(shape, motion, bin_of(shape.position, shape.radius), order);
}

fn size_of(bin: u32) -> u32 { return bin_starts[bin + 1] - bin_starts[bin]; }

// How many discs of its bin have a lower priority.
fn order_by_priority(arrival: Arrival) -> u32 {
  let end = bin_starts[arrival.bin + 1];
  var order = 0u;
  for (var slot = bin_starts[arrival.bin]; slot < end; slot++) { order += u32(priorities[slot] < arrival.shape.priority); }
  return order;
}

fn move_to_slot(arrival: Arrival, order: u32) {
  let slot = bin_starts[arrival.bin] + order;
  shapes[slot] = arrival.shape;
  motions[slot] = arrival.motion;
}
