// The built page in real Chromium, served from a folder that is not the root.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { chromium } from 'playwright';
import { preview } from 'vite';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { QUIET_FLAGS, launchOptions } from '../../scripts/chrome.mjs';

const root = fileURLToPath(new URL('../..', import.meta.url));
const PATIENCE = 180_000;

export const until = (read) => expect.poll(read, { timeout: PATIENCE, interval: 100 });

/** The hash that `jostle2d run` ends on. */
export async function commandHash(words, cwd = root) {
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [`${root}dist/cli.js`, 'run', ...words, '--json'],
    { cwd },
  );
  return JSON.parse(stdout).hash;
}

export const withoutWebGpu = () => delete Navigator.prototype.gpu;

export const sceneLink = (scene, rest = '') => `#scene=${encodeURIComponent(JSON.stringify(scene))}${rest}`;

class Visit {
  constructor(public page) {}

  get view() {
    return this.page.locator('section:not([hidden])');
  }

  get address() {
    return new URL(this.page.url()).hash;
  }

  reaches(state) {
    return this.page.waitForSelector(`section:not([hidden])[data-state=${state}]`);
  }

  value(name) {
    return this.page.locator(`#readout [data-value=${name}]`).textContent();
  }

  async step() {
    return Number((await this.value('step')).replaceAll(',', ''));
  }

  notices() {
    return this.page.locator('#notices').textContent();
  }

  press(name) {
    return this.page.getByRole('button', { name, exact: true }).click();
  }

  async type(label, text) {
    const field = this.page.getByRole('textbox', { name: label, exact: true });
    await field.fill(text);
    await field.press('Enter');
    await field.blur();
  }

  async pause() {
    await this.press('Pause');
    await this.reaches('paused');
  }

  /** What `act` puts on the clipboard. */
  async copied(act) {
    await this.page.evaluate(() => navigator.clipboard.writeText(''));
    await act();
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await until(read).not.toBe('');
    return read();
  }

  async downloaded(act) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), act()]);
    return { name: download.suggestedFilename(), buffer: readFileSync(await download.path()) };
  }

  async save(item) {
    await this.press('Save');
    await this.page.locator('#save-menu').getByRole('button', { name: item }).click();
  }

  /** The point of the page that lies this many pixels from the middle of the picture. */
  async point(dx = 0, dy = 0) {
    const { x, y, width, height } = await this.view.locator('.viewport').first().boundingBox();
    return [x + width / 2 + dx, y + height / 2 + dy];
  }

  /** Colours of a PNG, at offsets from its middle in shares of its shorter side, with y up. */
  colorsOf(png, offsets) {
    return this.page.evaluate(
      async ([base64, offsets]) => {
        const image = await createImageBitmap(
          new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]),
        );
        const { width, height } = image;
        const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
        context.drawImage(image, 0, 0);
        const side = Math.min(width, height);
        return offsets.map(([x, y]) => {
          const [...rgb] = context
            .getImageData(width / 2 + x * side, height / 2 - y * side, 1, 1)
            .data.slice(0, 3);
          return `#${rgb.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
        });
      },
      [png.toString('base64'), offsets],
    );
  }

  /** The same for the picture as it is on the screen. */
  async colors(...offsets) {
    await this.page.evaluate(() => document.querySelector('main').scrollTo(0, 0));
    const clip = await this.view.locator('.viewport').first().boundingBox();
    return this.colorsOf(await this.page.screenshot({ clip }), offsets);
  }
}

/** One browser for the file. Gives the function that opens an address; any word on the console fails the test. */
export function useBrowser(flags = QUIET_FLAGS) {
  let server, browser;
  const contexts = [];
  const complaints = [];

  beforeAll(async () => {
    const place = { base: '/some/where/', preview: { host: '127.0.0.1', port: 0 } };
    server = await preview({
      root,
      configFile: false,
      logLevel: 'silent',
      build: { outDir: 'dist/demo' },
      ...place,
    });
    browser = await chromium.launch(launchOptions(flags));
  });
  afterEach(async () => {
    for (const context of contexts.splice(0)) await context.close();
    expect(complaints.splice(0)).toEqual([]);
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  return async (address, { before, ...options } = {}) => {
    const permissions = ['clipboard-read', 'clipboard-write'];
    const context = await browser.newContext({
      viewport: { width: 1040, height: 560 },
      permissions,
      ...options,
    });
    contexts.push(context);
    context.setDefaultTimeout(PATIENCE);
    if (before) await context.addInitScript(before);
    const page = await context.newPage();
    page.on('console', (message) => complaints.push(message.text()));
    page.on('pageerror', (error) => complaints.push(error.stack));
    await page.goto(new URL(address, server.resolvedUrls.local[0]).href);
    return new Visit(page);
  };
}

/** Two discs and an obstacle, each in the middle of a quarter of the box. */
export const QUARTERS = {
  scene: {
    box: { width: 16, height: 16 },
    discs: [
      { x: 4, y: 12, radius: 2, type: 1 },
      { x: 12, y: 4, radius: 1.5, vx: -1, type: 2 },
    ],
    obstacles: [{ circle: [12, 12], radius: 1.5 }],
  },
  offsets: [
    [-0.24, 0.24],
    [0.24, -0.24],
    [0.24, 0.24],
    [-0.24, -0.24],
  ],
};
