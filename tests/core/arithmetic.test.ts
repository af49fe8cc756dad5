import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as exact from '../../src/core/arithmetic.js';
import { cosineOfTurns, logarithm, roundNumberBelow } from '../../src/core/portable-math.js';
import { Dice, draw, keyOf } from '../../src/core/random.js';
import { Sum } from '../../src/core/tally.js';

const { ONE } = exact;
const upTo = (max) => fc.integer({ min: 0, max });
const signed = (max) => fc.integer({ min: -max, max });
const word = upTo(2 ** 32 - 1);
const holds = (arbitraries, check) =>
  fc.assert(fc.property(...arbitraries, check), { seed: 1, numRuns: 2000 });
const abs = (value) => (value < 0n ? -value : value);

describe('against BigInt', () => {
  test('scale rounds the magnitude by its bias', () => {
    holds([signed(2 ** 31 - 2), signed(ONE), upTo(ONE - 1)], (a, fraction, bias) => {
      const product = BigInt(a) * BigInt(fraction);
      const size = (abs(product) + BigInt(bias)) >> 22n;
      expect(exact.scale(a, fraction, bias)).toBe(Number(product < 0n ? -size : size));
    });
  });

  test('muldiv rounds to nearest', () => {
    holds([signed(2 ** 31 - 1), upTo(2 ** 20), upTo(2 ** 24)], (a, b, more) => {
      const c = b + more + 1;
      const size = (abs(BigInt(a)) * BigInt(b) + BigInt(c >> 1)) / BigInt(c);
      expect(exact.muldiv(a, b, c)).toBe(Number(a < 0 ? -size : size));
    });
  });

  test('highProduct is the upper word', () => {
    holds([word, word], (a, b) => {
      expect(exact.highProduct(a, b)).toBe(Number((BigInt(a) * BigInt(b)) >> 32n));
    });
  });

  test('geometricMean is the nearest root', () => {
    holds([upTo(2 ** 25), upTo(2 ** 24 - 1)], (a, b) => {
      const twice = 2n * BigInt(exact.geometricMean(a, b));
      const square = 4n * BigInt(a) * BigInt(b);
      expect((twice === 0n || (twice - 1n) ** 2n < square) && square < (twice + 1n) ** 2n).toBe(true);
    });
  });

  test('shorter and longer settle close calls', () => {
    holds([signed(2 ** 25), signed(2 ** 25), upTo(2)], (x, y, more) => {
      const reach = Math.max(0, Math.round(Math.hypot(x, y)) - 1 + more);
      const excess = BigInt(x) ** 2n + BigInt(y) ** 2n - BigInt(reach) ** 2n;
      expect([exact.shorter(x, y, reach), exact.longer(x, y, reach)]).toEqual([excess < 0n, excess > 0n]);
    });
    expect([exact.shorter(3, 4, 5), exact.longer(3, 4, 5)]).toEqual([false, false]);
  });

  test('a Sum stays exact far past 2^53', () => {
    const terms = fc.array(fc.tuple(upTo(2 ** 53 - 1), word, signed(2 ** 52)), {
      maxLength: 40,
      size: 'max',
    });
    holds([terms], (list) => {
      const sum = new Sum();
      for (const [a, b, c] of list) {
        sum.addProduct(a, b);
        sum.add(c);
      }
      expect(sum.total).toBe(
        list.reduce((total, [a, b, c]) => total + BigInt(a) * BigInt(b) + BigInt(c), 0n),
      );
    });
  });
});

describe('against floats', () => {
  test('a direction is a unit vector at any distance, and its length is right', () => {
    holds([signed(2 ** 30), signed(2 ** 30), upTo(30)], (bigX, bigY, shift) => {
      const [x, y] = [bigX >> shift || 1, bigY >> shift];
      const { length, ...unit } = new exact.Direction().along(x, y);
      const right = Math.hypot(x, y);
      expect(Math.hypot(unit.x - (ONE * x) / right, unit.y - (ONE * y) / right)).toBeLessThan(1.5);
      expect(Math.abs(length - right)).toBeLessThanOrEqual(1 + right / 2 ** 22);
      expect(exact.magnitude(x, y)).toBe(length);
    });
  });

  test('minusLog2 has twenty bits', () => {
    holds([word], (bits) => {
      const fraction = Math.max(1, bits);
      expect(Math.abs(exact.minusLog2(fraction) - 2 ** 20 * (32 - Math.log2(fraction)))).toBeLessThan(1.01);
    });
  });

  test('chanceOf is 1 - exp(-x), and never above x', () => {
    holds([upTo(2 ** 38), upTo(37)], (big, shift) => {
      const hazard = Math.floor(big / 2 ** shift);
      const right = -Math.expm1(-hazard / 2 ** 32) * 2 ** 32;
      // The series errs by up to three units, on a hazard that halving leaves above 2^26.
      expect(Math.abs(exact.chanceOf(hazard) - right)).toBeLessThan(3 * (1 + right / 2 ** 26));
      expect(exact.chanceOf(hazard)).toBeLessThanOrEqual(hazard);
    });
  });

  test('the portable logarithm and cosine are as good as the built-in ones', () => {
    holds([fc.double({ min: 1e-30, max: 1, noNaN: true })], (value) => {
      expect(logarithm(value)).toBeCloseTo(Math.log(value), 12);
      expect(cosineOfTurns(value)).toBeCloseTo(Math.cos(2 * Math.PI * value), 13);
    });
  });

  test('roundNumberBelow gives 1, 2 or 5 times a power of ten', () => {
    expect([1, 1.99, 2, 4.9, 5, 999, 0.031, 7e-20].map(roundNumberBelow)).toEqual([
      1, 1, 2, 2, 5, 500, 0.02, 5e-20,
    ]);
  });
});

describe('random numbers', () => {
  test('are uniform over neighbouring pairs and steps', () => {
    const counts = new Array(64).fill(0);
    for (let step = 0; step < 40; step++) {
      for (let a = 0; a < 40; a++) for (let b = 0; b < 40; b++) counts[draw(keyOf(1, step), a, b) >>> 26]++;
    }
    // 63 degrees of freedom: above 110 has a chance of 2e-4.
    expect(counts.reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0)).toBeLessThan(110);
  });

  test('do not repeat 2^32 steps or seeds later', () => {
    const keys = [keyOf(1, 5), keyOf(1, 5 + 2 ** 32), keyOf(1 + 2 ** 32, 5), keyOf(5, 1)];
    expect(new Set(keys.map(String)).size).toBe(4);
  });

  test('shuffle without losing a number', () => {
    const order = [...new Dice(1, 'places', 0).permutation(100)];
    const sorted = order.toSorted((a, b) => a - b);
    expect(sorted).toEqual([...sorted.keys()]);
    expect(order).not.toEqual(sorted);
  });
});
