// Writes one or two columns of every disc into a caller's buffer, by index and in the user's units.
import package::lib::buffers::{carried, motions, params, shapes};
import package::lib::{discs::{column_of, disc_in}, invocation::{GROUP, Invocation, number_of}};

struct Format {
  origin: vec2f,
  unit: f32,
  is_label: u32, // which stays a whole number
  word: u32, // of the first column
  columns: u32,
  offset: u32, // in words, as is the stride
  stride: u32,
}
var<uniform> format: Format;
var<storage> exported: array<u32>;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot >= params.count) { return; }
  let disc = disc_in(slot);
  for (var k = 0u; k < format.columns; k++) {
    let whole = column_of(disc, format.word + k);
    let scaled = bitcast<u32>(format.origin[k] + f32(i32(whole)) * format.unit);
    exported[format.offset + disc.index * format.stride + k] = select(scaled, whole, format.is_label != 0);
  }
}
