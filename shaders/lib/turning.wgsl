// The twin of src/core/turning.ts.
import package::lib::buffers::{carried, params};
import package::lib::{arithmetic::scale, discs::{Disc, carried_at}};

const EIGHTH_TURN = 3294199;

fn circumference(radius: i32) -> i32 { return scale(8 * radius, EIGHTH_TURN); }
fn angle_of(disc: Disc) -> i32 { return i32(carried[carried_at(disc, params.spin_word + 1)]); }

fn turn_by(disc: Disc, moved: i32) {
  let whole = u32(circumference(disc.radius));
  var size = u32(abs(moved));
  if (size >= whole) { size %= whole; }
  let arc = u32(angle_of(disc)) + select(size, whole - size, moved < 0);
  let at = carried_at(disc, params.spin_word + 1);
  carried[at] = select(arc, arc - whole, arc >= whole);
}
