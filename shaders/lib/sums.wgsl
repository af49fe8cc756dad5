// Sums of 128 bits, in two's complement, whose words lie `stride` apart. Each carry is added by the
// invocation that caused it, so the order of adding does not matter.
import package::lib::{arithmetic::{wide_length_square, wide_product, wide_sum}, buffers::{bins, tally}};

fn add_word(at: u32, word: u32, carry: u32) -> u32 {
  let added = word + carry;
  if (added == 0) { return carry; }
  let before = atomicAdd(&tally.words[at], added);
  return u32(before + added < before);
}

fn add_wide(at: u32, stride: u32, value: vec4u) {
  var carry = add_word(at, value.x, 0);
  carry = add_word(at + stride, value.y, carry);
  carry = add_word(at + 2 * stride, value.z, carry);
  add_word(at + 3 * stride, value.w, carry);
}

// Counts need only 64 bits.
fn add_count(at: u32, stride: u32, value: u32) {
  if (add_word(at, value, 0) != 0) { atomicAdd(&tally.words[at + stride], 1); }
}

// For a histogram, whose bins are sums of four words.
fn count_value(value: i32) {
  let bin = u32(value) / bins.width.x;
  if (bin < bins.count.x) { add_count(4 * bin, 1, 1); }
}

fn wide_times(a: vec2u, b: u32) -> vec4u {
  let low = wide_product(a.x, b);
  return vec4u(low.x, wide_sum(wide_product(a.y, b), vec2u(low.y, 0)), 0);
}

fn energy_of(mass: i32, velocity: vec2i) -> vec4u { return wide_times(wide_length_square(velocity), u32(mass)); }

fn with_sign(size: vec2u, is_negative: bool) -> vec4u {
  return select(vec4u(size, 0, 0), vec4u(wide_sum(~size, vec2u(1, 0)), ~0u, ~0u), is_negative && any(size != vec2u(0)));
}

fn momentum_of(mass: i32, speed: i32) -> vec4u { return with_sign(wide_product(u32(mass), u32(abs(speed))), speed < 0); }

fn product_of(a: i32, b: i32) -> vec4u { return with_sign(wide_product(u32(abs(a)), u32(abs(b))), (a ^ b) < 0); }

fn moment_of(mass: i32, speed: i32, at: i32) -> vec4u {
  return with_sign(wide_times(wide_product(u32(mass), u32(abs(speed))), u32(at) >> 15).xy, speed < 0);
}

// What a change of speed adds to m v^2. `sum` is the speed before it plus that after.
fn energy_gain(mass: i32, sum: i32, change: i32) -> vec4u {
  let size = wide_times(wide_product(u32(mass), u32(abs(change))), u32(abs(sum)));
  let low = wide_sum(~size.xy, vec2u(1, 0));
  let high = wide_sum(~size.zw, vec2u(u32(all(size.xy == vec2u(0))), 0));
  return select(size, vec4u(low, high), (change ^ sum) < 0);
}
