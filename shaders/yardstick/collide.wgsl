// Each disc adds up the impulses from all that it overlaps and closes on.
import package::lib::invocation::{GROUP, Invocation, number_of};
import package::yardstick::gas::{cell_of, discs, gas, sorted, starts};

fn impulses(disc: vec4f, first: u32, end: u32) -> vec2f {
  var sum = vec2f(0);
  for (var k = starts[first]; k < starts[end]; k++) {
    let other = sorted[k];
    let apart = other.xy - disc.xy;
    let square = dot(apart, apart);
    let closing = dot(disc.zw - other.zw, apart);
    if (square < 1 && closing > 0) { sum -= apart * (closing / square); }
  }
  return sum;
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let number = number_of(invocation);
  if (number >= gas.count) { return; }
  let disc = sorted[number];
  let cell = cell_of(disc.xy);
  let last = gas.across - 1;
  var change = vec2f(0);
  for (var k = 0u; k < 3; k++) {
    let line = i32(cell.y + k) - 1;
    let wraps = i32(line < 0) - i32(line > i32(last));
    let row = u32(line + wraps * i32(gas.across)) * (gas.across + 1);
    let image = disc + vec4f(0, f32(wraps) * gas.side, 0, 0);
    change += impulses(image, row + max(cell.x, 1) - 1, row + min(cell.x + 1, last) + 1);
    if (cell.x == 0 || cell.x == last) {
      let far = row + last - cell.x;
      change += impulses(image + vec4f(select(-gas.side, gas.side, cell.x == 0), 0, 0, 0), far, far + 1);
    }
  }
  discs[number] = vec4f(disc.xy, disc.zw + change);
}
