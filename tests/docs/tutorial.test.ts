// The tutorial's commands, at their full size.
import { expect, test } from 'vitest';
import { theory } from '../../src/index.js';
import { read, rowsOf, useScratchFolder } from '../cli/harness.js';
import { PAGE, blocksUnder, follow, pathOf } from './tutorial.js';

useScratchFolder();

const runsIn = (name) => JSON.parse(`[${read(name).replaceAll('}\n{', '},{')}]`);

/** The page shows what the commands draw today. `--update` draws it anew. */
const expectShown = (name) => expect(read(name)).toMatchFileSnapshot(pathOf(`tutorial/${name}`));

test('the equation of state lies within three errors of theory', async () => {
  await follow('An equation of state');
  const rows = rowsOf('eos.csv');
  expect(rows).toHaveLength(4);
  for (const { packing, compressibility, compressibilityError: error } of rows) {
    expect(Math.abs(compressibility - theory.compressibility(packing))).toBeLessThan(3 * error);
    expect(error / compressibility).toBeLessThan(0.005);
  }
  expect(PAGE).toContain(
    `${rows[2].compressibility.toFixed(3)} ± ${rows[2].compressibilityError.toFixed(3)}`,
  );
  await expectShown('eos.svg');
});

test('the lattice melts and diffuses at low packing, and holds at high', async () => {
  await follow('Diffusion and melting');
  const runs = runsIn('melting.json');
  const [fluid, crystal] = [runs[0], runs.at(-1)];
  expect(fluid.bondOrder).toBeLessThan(0.15);
  expect(crystal.bondOrder).toBeGreaterThan(0.7);
  expect(fluid.diffusion / theory.diffusion(0.62, 1)).toSatisfy((ratio) => ratio > 0.7 && ratio < 2);
  expect(Math.abs(crystal.diffusion)).toBeLessThan(fluid.diffusion / 100);
  await expectShown('melting.svg');
  // What the page says that freud finds in the same run.
  const [order, diffusion] = blocksUnder('In Python', 'text')[0]
    .match(/[\d.]+$/gm)
    .map(Number);
  expect([fluid.bondOrder, fluid.diffusion]).toEqual([
    expect.closeTo(order, 3),
    expect.closeTo(diffusion, 2),
  ]);
});

test('the hopper drains at one rate, while its load shrinks to a third', { tags: 'soak' }, async () => {
  await follow("A hopper's flow rate");
  const rows = rowsOf('hopper.csv');
  expect(rows.map(({ removed }) => removed)).toEqual(
    new Array(5).fill(expect.toSatisfy((n) => n > 80 && n < 120)),
  );
  expect(rows.at(-1).count / (rows[0].count + rows[0].removed)).toBeCloseTo(1 / 3, 1);
  expect(read('hopper.svg')).toContain('>discs<');
});
