import { expect, test } from 'vitest';
import { leakRates } from '../physics/effusion.js';

// So many discs tell the ratio to 3%.
test('at its own size, the preset loses light discs twice as fast as heavy ones', async () => {
  const { light, heavy } = await leakRates({ count: 3000, time: 4000, seeds: 8 });
  expect(Math.abs(light / heavy - 2)).toBeLessThan(0.16);
});
