// Floats by their bits, which no GPU rounds or flushes.

const SIGN = 0x80000000u;

// Its size is mantissa * 2^(exponent - 150).
fn exponent_of(bits: u32) -> u32 { return max((bits >> 23) & 0xff, 1); }
fn mantissa_of(bits: u32) -> u32 { return (bits & 0x7fffff) | select(0u, 0x800000u, (bits & 0x7f800000) != 0); }

// The shortest way across a periodic box. An open axis has the period 0.
fn nearest_gap(difference: vec2f, period: vec2f) -> vec2f {
  return difference - period * round(difference / select(vec2f(0x1p100), period, period > vec2f(0)));
}

// A bound on the error of a gap of about `length` in floats, for points within a period of 0.
fn error_of(length: f32, period: vec2f) -> f32 { return 1e-5 * length + 1e-6 * (period.x + period.y) + 1e-18; }
