import { expect, test } from 'vitest';
import { faultsOfScene } from '../support/sweep-defaults.mjs';

test.each(Array.from({ length: 500 }, (_, k) => k + 1))(
  'ordinary scene %i is right at its defaults',
  async (number) => {
    expect(await faultsOfScene(number)).toEqual([]);
  },
);
