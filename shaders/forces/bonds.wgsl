// The forces of all bonds at once: the twin of src/physics/forces/bonds.ts.
import package::lib::buffers::{bonds, carried_sums, control, motions, params, shapes, shards, slots, tally, ticks};
import package::lib::{arithmetic::{direction, scale}, box::nearest, invocation::{GROUP, Invocation, number_of},
  tally::{RANGED_VIRIAL, add_up, choose_copy}};
import package::contacts::soft::contact::within;
import package::forces::{adding::{attract, is_adding, virial}, bonded::holds};

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let number = number_of(invocation);
  if (number >= arrayLength(&bonds) || !is_adding()) { return; }
  let bond = bonds[number];
  if (!holds(bond)) { return; }
  let line = direction(nearest(shapes[slots[bond.b]].position - shapes[slots[bond.a]].position));
  let stretch = line.length - bond.length;
  if (stretch > bond.most_stretch) {
    bonds[number].is_broken = 1;
    return;
  }
  attract(vec2u(bond.a, bond.b), line, scale(within(stretch, bond.deepest) * bond.gain, bond.stiffness));
  choose_copy(number);
  add_up(RANGED_VIRIAL, virial);
}
