// Settles the discs that have six neighbours within this round's reach: the twin of src/backends/host/bond-order.ts.
import package::lib::buffers::{motions, params, shapes};
import package::lib::{arithmetic::{direction, magnitude, turned}, box::nearest, invocation::{GROUP, Invocation, number_of}};
import package::measure::nearest::{UNSETTLED, nearest_bin, nearest_cell, nearest_heads, nearest_links, nearest_round, psi6};

const MOST_CHECKS = 256u; // a disc in a denser clump is left to the host

struct Neighbor { distance: i32, index: u32, offset: vec2i }
var<private> six: array<Neighbor, 6>; // the nearest first

fn is_nearer(a: Neighbor, b: Neighbor) -> bool {
  return a.distance < b.distance || (a.distance == b.distance && a.index < b.index);
}

fn offer(found: Neighbor) {
  var waiting = found;
  for (var k = 0; k < 6; k++) {
    let held = six[k];
    if (held.index == found.index) { return; } // two of the nine cells may share a bin
    if (is_nearer(waiting, held)) {
      six[k] = waiting;
      waiting = held;
    }
  }
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot >= params.count) { return; }
  let index = motions[slot].index;
  if (psi6[index].x != UNSETTLED) { return; }
  let at = shapes[slot].position;
  let cell = nearest_cell(at);
  for (var k = 0; k < 6; k++) { six[k] = Neighbor(nearest_round.reach, 0xffffffff, vec2i(0)); }
  var checks = 0u;
  for (var k = 0u; k < 9; k++) {
    let bin = nearest_bin((cell + nearest_round.cells + vec2u(k % 3, k / 3) - 1) % nearest_round.cells);
    for (var link = atomicLoad(&nearest_heads[bin]); link != 0; link = nearest_links[link - 1]) {
      checks++;
      if (checks > MOST_CHECKS) { return; }
      let offset = nearest(shapes[link - 1].position - at);
      let distance = magnitude(offset);
      if (link - 1 != slot && distance <= six[5].distance) { offer(Neighbor(distance, motions[link - 1].index, offset)); }
    }
  }
  if (six[5].index == 0xffffffff) { return; }
  var sum = vec2i(0);
  for (var k = 0; k < 6; k++) {
    let unit = direction(six[k].offset).unit;
    let thrice = turned(turned(unit, unit), unit);
    sum += turned(thrice, thrice);
  }
  psi6[index] = sum;
}
