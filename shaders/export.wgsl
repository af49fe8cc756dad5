// Writes one property of every disc into a caller's buffer, in the order of ids and the user's units.
#include "lib/parameters.wgsl"
#include "lib/readable.wgsl"

const POSITIONS = 0u;
const VELOCITIES = 1u;
const RADII = 2u;
const TYPES = 3u;

struct Format { origin: vec2f, unit: f32, property: u32, offset: u32, stride: u32 } // the last two in words
@binding(auto) var<uniform> format: Format;
@binding(auto) var<storage, read_write> words: array<u32>;

@compute @workgroup_size(GROUP)
fn main(invocation: Invocation) {
  let slot = index_of(invocation);
  if (slot >= params.count) { return; }
  let body = bodies[slot];
  let at = format.offset + body.rank * format.stride;
  switch (format.property) {
    case TYPES: { words[at] = traits[body.rank].kind; }
    case RADII: { words[at] = bitcast<u32>(f32(body.radius) * format.unit); }
    default: {
      let value = format.origin + vec2f(select(velocities[slot], body.at, format.property == POSITIONS)) * format.unit;
      words[at] = bitcast<u32>(value.x);
      words[at + 1] = bitcast<u32>(value.y);
    }
  }
}
