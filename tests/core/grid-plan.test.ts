import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planSampling, planSearch } from '../../src/core/grid-plan.js';

const axis = fc.record({ size: fc.integer({ min: 4000, max: 2 ** 29 }), periodic: fc.boolean() });
const box = fc.record({ x: axis, y: axis });
const count = fc.integer({ min: 1, max: 20_000 });

test('search cells are never narrower than the reach, and their number follows the count', () => {
  fc.assert(
    fc.property(box, count, fc.nat(2000), (box, count, margin) => {
      const { levels, binCount } = planSearch(box, new Int32Array(count).fill(500), margin);
      for (const { width, cells, bins, wraps } of [levels[0].x, levels[0].y]) {
        expect(width).toBeGreaterThanOrEqual(1000 + margin);
        expect(cells % bins).toBe(0);
        expect(wraps && bins < 3).toBe(false);
      }
      expect(binCount).toBeLessThanOrEqual(Math.max(1024, 2 * count));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a few large discs get a level of their own', () => {
  const side = { size: 1_000_000, periodic: true };
  const radii = new Int32Array(10_000).fill(500).fill(20_000, 0, 10);
  const { levels } = planSearch({ x: side, y: side }, radii, 0);
  expect(levels.map(({ largestRadius }) => largestRadius)).toEqual([20_000, 500]);
  expect(levels[1].x.width).toBeLessThan(2000);
});

test('stochastic cells divide each axis evenly, whatever the count', () => {
  const box = { x: { size: 10_000, periodic: true }, y: { size: 2500, periodic: false } };
  for (const count of [1, 1e6]) {
    const [{ x, y }] = planSampling(box, count, 3000).levels;
    expect([x.cells, x.width, y.cells, y.width]).toEqual([3, 3333, 1, 2500]);
  }
});
