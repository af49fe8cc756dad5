// Speeds drawn from a Maxwell gas: the twins are in src/model/walls.ts.
#include "arithmetic.wgsl"
#include "random.wgsl"

const TWO_LN_2 = 363409;

fn rayleigh(thermal_speed: i32, bits: u32) -> i32 {
  return scale(8 * thermal_speed, geometric_mean(minus_log2(bits | 1), TWO_LN_2));
}

fn gaussian(thermal_speed: i32, first_bits: u32) -> i32 {
  var bits = first_bits;
  var heading = vec2i(0, 1);
  for (var tries = 0; tries < 16; tries++) {
    bits = redraw(bits);
    let point = 2 * vec2i(vec2u(bits & 0xffff, bits >> 16)) - 0xffff;
    if (shorter(point, 0xffff)) { heading = point; break; }
  }
  return scale(rayleigh(thermal_speed, first_bits), direction(heading).unit.x);
}
