// The built page in real Chromium, served from a folder that is not the root.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { chromium } from 'playwright';
import { preview } from 'vite';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { QUIET_FLAGS, launchOptions } from '../../scripts/chrome.mjs';
import { createSimulation } from '../../src/index.js';

const root = fileURLToPath(new URL('../..', import.meta.url));
const PATIENCE = Number(process.env.PAGE_PATIENCE_MS ?? 60_000);

export const until = (read) => expect.poll(read, { timeout: PATIENCE, interval: 40 });

/** The hash that `jostle2d run` ends on. */
export async function commandHash(words, cwd = root) {
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [`${root}dist/cli.js`, 'run', ...words, '--json'],
    { cwd },
  );
  return JSON.parse(stdout).hash;
}

/** The same from the library, which is quicker to ask. */
export async function hashOf(scene, steps, method?) {
  const simulation = await createSimulation(scene, { backend: 'reference', method });
  await simulation.step(steps);
  return (await simulation.measure()).hash;
}

const withoutWebGpu = () => delete Navigator.prototype.gpu;

class Visit {
  constructor(
    public page,
    public hasTouch = false,
  ) {}

  /** Follows another link, with no reload, and waits until its run rests. */
  async follow(address) {
    await this.page.evaluate(
      (address) =>
        new Promise((followed) => {
          const next = () => (history.state ? requestAnimationFrame(followed) : setTimeout(next, 10));
          addEventListener('popstate', next, { once: true });
          history.pushState(null, '', address);
          dispatchEvent(new PopStateEvent('popstate'));
        }),
      address,
    );
    await this.reaches('paused');
  }

  async reload(state = 'paused') {
    await this.page.reload();
    await this.reaches(state);
  }

  text(selector) {
    return this.page.locator(selector).textContent();
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  chosen(label) {
    return this.field(label).evaluate((list) => list.selectedOptions[0].text);
  }

  /** Its step and hash. */
  async where() {
    return [await this.step(), await this.value('hash')];
  }

  /** Lets a running page take some steps. */
  async runOn(steps = 1) {
    await until(() => this.step()).toBeGreaterThanOrEqual((await this.step()) + steps);
  }

  /** Between points that are given in pixels from the middle of the picture. */
  async drag(...points) {
    if (this.hasTouch) {
      const screen = await this.page.context().newCDPSession(this.page);
      for (const [k, point] of points.entries()) {
        const [x, y] = await this.point(...point);
        await screen.send('Input.dispatchTouchEvent', {
          type: k ? 'touchMove' : 'touchStart',
          touchPoints: [{ x, y }],
        });
      }
      return screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    }
    const { mouse } = this.page;
    for (const [k, point] of points.entries()) {
      await mouse.move(...(await this.point(...point)), { steps: k ? 3 : 1 });
      if (k === 0) await mouse.down();
    }
    await mouse.up();
  }

  async drop(...files) {
    await this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
      document.querySelector('main').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    }, files);
  }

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

  /** On a phone the bar's button for the view has the same name. */
  play() {
    return this.view.getByRole('button', { name: 'Play', exact: true }).click();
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

  /** The scene as Save gives it. */
  async scene() {
    return JSON.parse((await this.downloaded(() => this.save('Scene'))).buffer);
  }

  /** The kind of each obstacle that stands. */
  async built() {
    const { obstacles = [], events = [] } = await this.scene();
    const last = events.findLast(({ set }) => set.obstacles)?.set.obstacles ?? obstacles;
    return last.map((obstacle) => ['segment', 'polyline', 'circle'].find((kind) => kind in obstacle));
  }

  async save(item) {
    await this.press('Save');
    await this.page.locator('#save-menu button', { hasText: item }).first().click();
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

/** With no process for graphics, which would draw every frame in software. */
const WITHOUT_GPU = [...QUIET_FLAGS, '--disable-gpu', '--disable-software-rasterizer', '--in-process-gpu'];

const DESKTOP = { viewport: { width: 1040, height: 560 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/**
 * One browser for the file. Gives the function that opens an address in a new tab, and its `again`, which follows a
 * link in one tab that the file's tests share. Without flags it has no WebGPU. Any word on the console fails the test.
 */
export function useBrowser(flags = WITHOUT_GPU) {
  let server, browser, shared;
  // Tabs of one context share its compiled scripts.
  const contexts = new Map();
  const pages = [];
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
  afterEach(async ({ task }) => {
    if (shared && task.result?.state === 'fail') {
      pages.push(shared.page);
      shared = undefined;
    }
    for (const page of pages.splice(0)) await page.close();
    expect(complaints.splice(0)).toEqual([]);
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  async function visit(address, { before, viewport, reducedMotion, ...device } = {}) {
    const [key, permissions] = [JSON.stringify(device), ['clipboard-read', 'clipboard-write']];
    if (!contexts.has(key))
      contexts.set(key, await browser.newContext({ ...DESKTOP, permissions, ...device }));
    const page = await contexts.get(key).newPage();
    pages.push(page);
    page.setDefaultTimeout(PATIENCE);
    if (viewport) await page.setViewportSize(viewport);
    if (reducedMotion) await page.emulateMedia({ reducedMotion });
    if (flags === WITHOUT_GPU) await page.addInitScript(withoutWebGpu);
    if (before) await page.addInitScript(before);
    page.on('console', (message) => complaints.push(message.text()));
    page.on('pageerror', (error) => complaints.push(error.stack));
    await page.goto(new URL(address, server.resolvedUrls.local[0]).href);
    return new Visit(page, device.hasTouch);
  }

  async function again(address, options?) {
    if (shared) await shared.follow(address);
    else {
      shared = await visit(address, options);
      pages.pop();
      await shared.reaches('paused');
    }
    return shared;
  }
  return Object.assign(visit, { again });
}
