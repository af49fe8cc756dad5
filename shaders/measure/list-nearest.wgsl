// Lists each chosen disc in its bin. Their order there does not matter.
import package::lib::buffers::{carried, choice, motions, params, shapes};
import package::lib::invocation::{GROUP, Invocation, number_of};
import package::measure::{bond_order::{LEFT_OUT, UNSETTLED, bond_bin, bond_cell, bond_heads, bond_links, bond_round, bonds},
  choice::is_chosen};

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot >= params.count) { return; }
  let chosen = is_chosen(slot);
  if (bond_round.is_first != 0) {
    bonds[motions[slot].index] = vec2i(select(LEFT_OUT, UNSETTLED, chosen), 0);
  }
  if (chosen) {
    bond_links[slot] = atomicExchange(&bond_heads[bond_bin(bond_cell(shapes[slot].position))], slot + 1);
  }
}
