import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { forceCollide, forceSimulation, forceX, forceY } from 'd3-force';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createConsumer, node, root, tool } from './consumer.js';
import { PHONE, orangeShare, useSite } from './site.js';

let consumer;
beforeAll(async () => {
  consumer = await createConsumer(['vitest', 'three']);
  cpSync(join(root, 'examples'), join(consumer.folder, 'examples'), { recursive: true });
});
afterAll(() => consumer.remove());

test('the sweep of packing prints Z within 3% of theory', async () => {
  const { stdout } = await node(consumer.folder, 'examples/equation-of-state.js');
  const rows = stdout.trim().split('\n').slice(1);
  expect(rows).toHaveLength(5);
  for (const [, measured, theory] of rows.map((row) => row.split(/ +/).map(Number)))
    expect(Math.abs(measured / theory - 1)).toBeLessThan(0.03);
});

test('the test of the GPU against the CPU passes in another project', async () => {
  const vitest = [tool('vitest/vitest.mjs'), 'run', '--root', 'examples', '--reporter', 'json'];
  const { stdout } = await node(consumer.folder, ...vitest);
  expect(JSON.parse(stdout)).toMatchObject({ numPassedTests: 1, numTotalTests: 1 });
});

/** In pixels: the deepest overlap, and the farthest drift from a value. */
function faultsOf(circles) {
  let overlap = 0;
  for (const [k, a] of circles.entries())
    for (const b of circles.slice(0, k))
      if (Math.abs(a.x - b.x) < a.r + b.r)
        overlap = Math.max(overlap, a.r + b.r - Math.hypot(a.x - b.x, a.y - b.y));
  const drift = Math.max(...circles.map(({ x, value }) => Math.abs(x - value)));
  return { overlap, drift };
}

test('the beeswarm has less overlap and less drift than d3-force leaves, and is tight', async () => {
  const { stdout } = await node(consumer.folder, 'examples/beeswarm.js');
  // The example's values, made again so that a drift would show.
  let seed = 1;
  const random = () => (seed = (48271 * seed) % 2147483647) / 2147483647;
  const bell = () => random() + random() + random() - 1.5;
  const circles = [...stdout.matchAll(/cx="(.+)" cy="(.+)" r="(.+)"/g)].map(([, x, y, r], k) => {
    return { x: +x, y: +y, r: +r, value: k % 3 ? 330 + 200 * bell() : 680 + 130 * bell() };
  });
  expect(circles).toHaveLength(2000);
  expect(faultsOf(circles)).toEqual({ overlap: 0, drift: 0 });

  const nodes = circles.map(({ value, r }) => ({ value, r, x: value, y: 0 }));
  forceSimulation(nodes)
    .force('x', forceX(({ value }) => value).strength(1))
    .force('y', forceY(0))
    .force('collide', forceCollide(3))
    .stop()
    .tick(120);
  const theirs = faultsOf(nodes);
  expect(Math.min(theirs.overlap, theirs.drift)).toBeGreaterThan(0.1);

  // Circles that cover 70% of their column lie a quarter of its height from the axis, on average.
  const columnOf = ({ x, r }) =>
    (circles.filter((other) => Math.abs(other.x - x) < 10).length * Math.PI * r * r) / 20 / 0.7;
  const sum = (value) => circles.reduce((total, circle) => total + value(circle), 0);
  expect(sum(({ y }) => Math.abs(y))).toBeLessThan(sum(columnOf) / 4);
});

const visit = useSite(root);

async function expectGas({ page, complaints }) {
  await page.getByText(/^step \d\d/).waitFor();
  expect(await orangeShare(page.locator('canvas'))).toBeCloseTo(0.3, 1);
  expect(complaints).toEqual([]);
}

test.each([true, false])(
  'own-drawing paints discs over the packing of the gas (a GPU: %s)',
  { tags: 'soak' },
  async (hasGpu) => expectGas(await visit('/examples/own-drawing/', { hasGpu })),
);

test('so does three, from a bundler, and with no GPU it says so', { tags: 'soak' }, async () => {
  const folder = join(consumer.folder, 'examples/three');
  await build({ root: folder, logLevel: 'silent', build: { minify: false, reportCompressedSize: false } });
  await expectGas(await visit('/?count=1000', { root: join(folder, 'dist') }));
  const { page, complaints } = await visit('/', { root: join(folder, 'dist'), hasGpu: false });
  await page.getByText('needs WebGPU').waitFor();
  expect(complaints).toEqual([]);
});

/** Opens a page on a phone, which it must fit. */
async function onPhone(name) {
  const opened = await visit(`/examples/${name}/`, { ...PHONE, deviceScaleFactor: 1, hasGpu: false });
  const { page } = opened;
  await page.locator('canvas[style*=contain]').waitFor();
  const size = await page.evaluate(() => [
    document.documentElement.scrollWidth,
    document.documentElement.scrollHeight,
  ]);
  expect(size).toEqual(Object.values(PHONE.viewport));
  // Every frame counts as a tenth of a second, so that a game is soon over.
  await page.evaluate(() => {
    let now = performance.now();
    window.requestAnimationFrame = (callback) => setTimeout(() => callback((now += 100)));
  });
  return opened;
}

test('the shortest page runs', async () => {
  expect((await onPhone('mount')).complaints).toEqual([]);
});

test('the paddle game scores, ends and starts again', { tags: 'soak' }, async () => {
  const { page, complaints } = await onPhone('paddle-game');
  await page.mouse.move(0, 400);
  await page.getByText('Game over').waitFor();
  expect(await page.locator('output').textContent()).toMatch(/Score [1-9]/);
  await page.getByRole('button').click();
  await page.getByText(/spare balls [1-3]/).waitFor();
  expect(complaints).toEqual([]);
});

test('in the merge game, fruit that is dropped merges', async () => {
  const { page, complaints } = await onPhone('merge-game');
  const scoreAfterDrop = () =>
    page
      .locator('canvas')
      .click()
      .then(() => page.locator('output').textContent());
  await expect.poll(scoreAfterDrop, { timeout: 120_000 }).toMatch(/Score \d\d/);
  expect(complaints).toEqual([]);
});
