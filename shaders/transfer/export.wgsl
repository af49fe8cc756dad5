// Writes one or two columns of every disc into a caller's buffer, in the order of ids and in the user's units.
// Where discs come and go, zeros follow the last.
import package::lib::buffers::{carried, motions, params, shapes};
import package::lib::{discs::{column_of, disc_in}, invocation::{GROUP, Invocation, number_of}};
import package::transfer::ranks::{rank_of, ranks};

// How a column becomes a value.
const SCALED = 0u;
const WHOLE = 1u;
const ALONG_RIM = 2u; // also divided by the radius
const ARC = 3u; // likewise, and then from -pi to pi
const MISSING = 4u; // the run lacks it, so it is 0
const PI = 3.14159265;

struct Format {
  origin: vec2f,
  unit: f32,
  kind: u32,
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
    var scaled = format.origin[k] + f32(i32(whole)) * format.unit;
    if (format.kind >= ALONG_RIM) { scaled /= f32(disc.radius); }
    if (format.kind == ARC && scaled > PI) { scaled -= 2 * PI; }
    let value = select(bitcast<u32>(scaled), whole, format.kind == WHOLE);
    exported[format.offset + place * format.stride + k] = select(0, value, slot < params.count && format.kind != MISSING);
  }
}
