import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { forceCollide, forceSimulation, forceX, forceY } from 'd3-force';
import { chromium } from 'playwright';
import { build, preview } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchOptions } from '../../scripts/chrome.mjs';
import { createConsumer, node, root, tool } from './consumer.js';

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

/** Runs in the page: the share of a screenshot that has the colour of the discs. */
async function orangeShare(png) {
  const image = await createImageBitmap(new Blob([new Uint8Array(png)]));
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  return data.filter((red, k) => k % 4 === 0 && red > 200 && data[k + 2] < 60).length / (data.length / 4);
}

/** Builds and opens an example. What it logs or throws goes to `complaints`. */
async function openPage(name) {
  const config = { root: join(consumer.folder, 'examples', name), logLevel: 'silent' } as const;
  await build({ ...config, build: { minify: false, reportCompressedSize: false } });
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());
  const browser = await chromium.launch(launchOptions());
  onTestFinished(() => browser.close());

  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => complaints.push(message.text()));
  await page.goto(`${server.resolvedUrls.local[0]}?count=1000`);
  return { page, complaints };
}

test.each(['own-drawing', 'three'])(
  'the page %s steps, and paints discs over the packing of the gas',
  async (name) => {
    const { page, complaints } = await openPage(name);
    await page.getByText(/^step \d\d/).waitFor();
    const png = await page.locator('canvas').screenshot();
    expect(await page.evaluate(orangeShare, [...png])).toBeCloseTo(0.3, 1);
    expect(complaints).toEqual([]);
  },
);

test('in the paddle game, the ball is served and knocks pegs out', async () => {
  const { page, complaints } = await openPage('paddle-game');
  await page.locator('canvas').hover({ position: { x: 300, y: 400 } });
  await page.getByText(/score [1-9]/).waitFor();
  expect(complaints).toEqual([]);
});

test('the epidemic rises, reaches most discs and ends', async () => {
  const { stdout } = await node(consumer.folder, 'examples/epidemic.js');
  const days = stdout
    .trim()
    .split('\n')
    .slice(1)
    .map((row) => row.split(' ').map(Number));
  expect(Math.max(...days.map(([, , sick]) => sick))).toBeGreaterThan(1000);
  expect(days.at(-1)).toEqual([
    days.length,
    expect.any(Number),
    0,
    expect.toSatisfy((recovered) => recovered > 4000),
  ]);
});
