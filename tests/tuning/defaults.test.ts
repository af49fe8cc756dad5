// The soak goes on from here: see tests/sweeps/defaults.test.ts.
import { expect, test } from 'vitest';
import { faultsOfScene } from '../support/sweep-defaults.mjs';

test.each([1, 2, 3, 4, 5, 6, 78, 123])('ordinary scene %i is right at its defaults', async (number) => {
  expect(await faultsOfScene(number)).toEqual([]);
});
