// Counter-based random numbers: a draw depends on its key alone, never on the draws before it.
// shaders/lib/random.wgsl is the twin of `mix`, `draw` and `redraw`.
import { logarithm } from './portable-math.js';

/** 2^32 over the golden ratio: its multiples spread evenly. */
export const GOLDEN = 0x9e3779b9;

/** Scrambles 32 bits, one to one. The constants are Chris Wellons's lowbias32. */
export function mix(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return bits ^ (bits >>> 16);
}

/** 64 bits, as two signed words. */
export type Key = readonly [number, number];

/** The key of one step, or of one use while building a scene. Both numbers are whole and under 2^53. */
export function keyOf(seed: number, counter: number): Key {
  const word = (salt: number): number =>
    mix(mix(mix(mix(salt ^ seed) ^ (seed / 2 ** 32)) ^ (counter / 2 ** 32)) ^ counter);
  return [word(GOLDEN), word(~GOLDEN)];
}

/** 32 unsigned random bits for a pair of priorities. */
export const draw = (key: Key, a: number, b: number): number =>
  mix(mix((mix(a ^ key[0]) + b) | 0) ^ key[1]) >>> 0;

/** More random bits for the same occasion. */
export const redraw = (bits: number): number => mix((bits + GOLDEN) | 0) >>> 0;

const PURPOSES = ['radii', 'places', 'velocities', 'births'] as const;

/** Numbers that the host draws. Each purpose has its own, so that one does not shift another. */
export class Dice {
  private readonly key: Key;
  private rolls = 0;

  /** Births are keyed by the source in `part`, and by the `step`. */
  constructor(seed: number, purpose: (typeof PURPOSES)[number], part: number, step?: number) {
    const key = keyOf(seed, 2 ** 52 + 4 * part + PURPOSES.indexOf(purpose));
    this.key = step === undefined ? key : keyOf((key[0] >>> 11) * 2 ** 32 + (key[1] >>> 0), step);
  }

  /** In (0, 1). */
  uniform(): number {
    return (mix(mix(this.rolls++ ^ this.key[0]) ^ this.key[1]) + 0.5) / 2 ** 32 + 0.5;
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.uniform();
  }

  /** Two independent standard normal numbers, by the polar method. */
  normalPair(): [number, number] {
    for (;;) {
      const x = this.between(-1, 1);
      const y = this.between(-1, 1);
      const square = x * x + y * y;
      if (square >= 1) continue;
      const stretch = Math.sqrt((-2 * logarithm(square)) / square);
      return [x * stretch, y * stretch];
    }
  }

  /** 0 to count - 1 in random order. */
  permutation(count: number): Uint32Array {
    const order = new Uint32Array(count);
    for (let k = 0; k < count; k++) {
      const other = Math.floor(this.uniform() * (k + 1));
      order[k] = order[other];
      order[other] = k;
    }
    return order;
  }
}
