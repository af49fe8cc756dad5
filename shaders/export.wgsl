// Writes one or two columns of every disc into a caller's buffer, in the order of ids and in the user's units.
// Where discs come and go, zeros follow the last.
import package::lib::buffers::{carried, motions, params, shapes};
import package::lib::{discs::{column_of, disc_in}, invocation::{GROUP, Invocation, number_of}, ranks::{rank_of, ranks}};

struct Format {
  origin: vec2f,
  unit: f32,
  is_label: u32, // which stays a whole number
  word: u32, // of the first column
  columns: u32,
  offset: u32, // in words, as is the stride
  stride: u32,
  room: u32, // discs
  is_ranked: u32,
}
var<uniform> format: Format;
var<storage> exported: array<u32>;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = number_of(invocation);
  if (slot >= params.capacity) { return; }
  let disc = disc_in(slot);
  var place = select(slot, disc.index, slot < params.count);
  if (format.is_ranked != 0 && slot < params.count) { place = rank_of(disc.index); }
  if (place >= format.room) { return; }
  for (var k = 0u; k < format.columns; k++) {
    let whole = column_of(disc, format.word + k);
    let scaled = bitcast<u32>(format.origin[k] + f32(i32(whole)) * format.unit);
    exported[format.offset + place * format.stride + k] = select(0, select(scaled, whole, format.is_label != 0), slot < params.count);
  }
}
