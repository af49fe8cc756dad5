// Two lines for each bond, to be drawn as obstacles are. The second shows only across a periodic edge.
import package::lib::buffers::{bonds, motions, params, shapes, slots};
import package::lib::{box::nearest, invocation::{GROUP, Invocation, number_of}};
import package::forces::bonded::holds;
import package::render::view::view;

// As in src/render/flat/bonds.ts.
const RADII_ACROSS = 5;
const LEAST_PIXELS = 2.0;

struct Stroke { x0: i32, y0: i32, x1: i32, y1: i32, radius: i32 }

var<storage> strokes: array<Stroke>;

fn stroke(start: vec2i, end: vec2i, radius: i32, is_shown: bool) -> Stroke {
  return Stroke(start.x, start.y, end.x, end.y, select(-1, radius / RADII_ACROSS, is_shown));
}

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let number = number_of(invocation);
  if (number >= arrayLength(&bonds)) { return; }
  let bond = bonds[number];
  let a = shapes[slots[bond.a]];
  let b = shapes[slots[bond.b]];
  let apart = nearest(b.position - a.position);
  let radius = min(a.radius, b.radius);
  let is_shown = holds(bond) && f32(radius) * view.scale >= LEAST_PIXELS;
  strokes[2 * number] = stroke(a.position, a.position + apart, radius, is_shown);
  strokes[2 * number + 1] = stroke(b.position - apart, b.position, radius, is_shown && any(a.position + apart != b.position));
}
