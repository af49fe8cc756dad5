import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { open } from '../support/simulations.js';

test('the epidemic rises, reaches most discs and ends', async () => {
  const simulation = await open(JSON.parse(readFileSync('examples/epidemic.json', 'utf8')));
  const sick = [];
  for (let day = 0; day < 20; day++) {
    await simulation.advance(20);
    sick.push((await simulation.measure({ type: 1 })).count);
  }
  expect([Math.max(...sick) > 1000, sick.at(-1) < 20]).toEqual([true, true]);
  expect((await simulation.measure({ type: 2 })).count).toBeGreaterThan(4000);
});
