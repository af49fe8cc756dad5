// Floats by their bits, which no GPU rounds or flushes.

const SIGN = 0x80000000u;

// Its size is mantissa * 2^(exponent - 150).
fn exponent_of(bits: u32) -> u32 { return max((bits >> 23) & 0xff, 1); }
fn mantissa_of(bits: u32) -> u32 { return (bits & 0x7fffff) | select(0u, 0x800000u, (bits & 0x7f800000) != 0); }
