// For each bin of the box, the FIELD_SUMS of src/measure/bins.ts in their order, at four words each.
import package::lib::buffers::{bins, carried, choice, motions, params, shapes, tally};
import package::lib::{discs::disc_in, invocation::{GROUP, Invocation, number_of},
  sums::{add_count, add_wide, energy_of, momentum_of}};
import package::measure::choice::is_chosen;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot >= params.count || !is_chosen(slot)) { return; }
  let disc = disc_in(slot);
  let bin = min(vec2u(disc.position) / bins.width, bins.count - 1);
  let first = 20 * (bin.y * bins.count.x + bin.x);
  add_count(first, 1, 1);
  add_count(first + 4, 1, u32(disc.mass));
  add_wide(first + 8, 1, energy_of(disc.mass, disc.velocity));
  add_wide(first + 12, 1, momentum_of(disc.mass, disc.velocity.x));
  add_wide(first + 16, 1, momentum_of(disc.mass, disc.velocity.y));
}
