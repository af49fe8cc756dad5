// Lists each chosen disc in its bin. Their order there does not matter.
import package::lib::buffers::{carried, choice, motions, params, shapes};
import package::lib::invocation::{GROUP, Invocation, number_of};
import package::measure::{choice::is_chosen,
  nearest::{LEFT_OUT, UNSETTLED, nearest_bin, nearest_cell, nearest_heads, nearest_links, nearest_round, psi6}};

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot >= params.count) { return; }
  let chosen = is_chosen(slot);
  if (nearest_round.is_first != 0) {
    psi6[motions[slot].index] = vec2i(select(LEFT_OUT, UNSETTLED, chosen), 0);
  }
  if (chosen) {
    nearest_links[slot] = atomicExchange(&nearest_heads[nearest_bin(nearest_cell(shapes[slot].position))], slot + 1);
  }
}
