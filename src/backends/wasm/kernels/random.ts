// The twin of src/core/random.ts.
import { tick } from './world';

export const GOLDEN: u32 = 0x9e3779b9;
export const FIRST_MIXER: u32 = 0x7feb352d;
export const SECOND_MIXER: u32 = 0x846ca68b;

export function mix(bits: u32): u32 {
  bits = (bits ^ (bits >> 16)) * FIRST_MIXER;
  bits = (bits ^ (bits >> 15)) * SECOND_MIXER;
  return bits ^ (bits >> 16);
}

export function mixFour(bits: v128): v128 {
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 16)), i32x4.splat(FIRST_MIXER));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), i32x4.splat(SECOND_MIXER));
  return v128.xor(bits, i32x4.shr_u(bits, 16));
}

export function draw(a: u32, b: u32): u32 {
  return mix(mix(mix(a ^ tick.keyLow) + b) ^ tick.keyHigh);
}

export function drawFour(a: u32, b: v128): v128 {
  const first = i32x4.splat(mix(a ^ tick.keyLow));
  return mixFour(v128.xor(mixFour(i32x4.add(first, b)), i32x4.splat(tick.keyHigh)));
}

export function redraw(bits: u32): u32 {
  return mix(bits + GOLDEN);
}
