import { expect, test } from 'vitest';
import { experiments } from '../../validation/experiments/index.mjs';
import { countCollisions } from '../../validation/experiments/galperin.mjs';
import { simulate } from './support.js';

const checks = Object.entries(experiments).filter(([, { quick }]) => quick);

const LONG = ['inflow', 'shock-tube', 'viscosity', 'haff', 'drag', 'sampling-rate'];

for (const [name, { run, quick }] of checks)
  test(`${name} agrees with theory`, { tags: LONG.includes(name) ? 'soak' : [] }, async () => {
    const { rows } = await run(simulate, quick);
    expect(rows).not.toHaveLength(0);
    expect(rows.filter((row) => !row.passes)).toEqual([]);
  });

test.each([0.5, 0.37, 0.1, 0.02])(
  "Galperin's counts hold from any start at %s diameters a step",
  async (fastest) => {
    for (const gap of [0.3, 0.513, 1.77]) {
      expect(await countCollisions(simulate, 100, fastest, gap)).toBe(31);
      expect(await countCollisions(simulate, 10_000, fastest, gap)).toBe(314);
    }
  },
);
