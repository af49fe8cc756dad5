// The twin of src/core/random.ts.

const GOLDEN = 0x9e3779b9u;

fn mix_bits(given: u32) -> u32 {
  var bits = (given ^ (given >> 16)) * 0x7feb352du;
  bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
  return bits ^ (bits >> 16);
}
fn draw(key: vec2u, a: u32, b: u32) -> u32 { return mix_bits(mix_bits(mix_bits(a ^ key.x) + b) ^ key.y); }
fn redraw(bits: u32) -> u32 { return mix_bits(bits + GOLDEN); }
