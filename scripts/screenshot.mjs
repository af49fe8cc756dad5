// Photographs the built page: `npm run build && node scripts/screenshot.mjs` makes docs/images/*.webp.
// With `--all FOLDER` it takes every preset and view instead, at desktop and phone size, to look through.
// It runs on the CPU, so that a picture shows no time of a software adapter.
import { mkdirSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright';
import { preview } from 'vite';
import { QUIET_FLAGS, launchOptions } from './chrome.mjs';

const DESKTOP = { width: 1360, height: 880 };
const PHONE = { width: 390, height: 844 };

const SHARPNESS = 1.25;

const FOR_DOCS = {
  play: 'preset=cooling&count=100000&seed=1&backend=cpu&step=4000',
  learn: 'view=learn&step=600',
};

/** A step at which each has something to show. */
const STEPS = {
  gas: 100,
  mixing: 1500,
  brownian: 300,
  cooling: 1200,
  crystal: 3000,
  atmosphere: 2000,
  pile: 900,
  shaker: 1500,
  piston: 900,
  'shock-tube': 500,
  'heat-flow': 2000,
  galton: 2500,
  billiards: 2500,
};

const EVERYTHING = {
  ...Object.fromEntries(
    Object.entries(STEPS).map(([name, step]) => [name, `preset=${name}&backend=cpu&step=${step}`]),
  ),
  learn: FOR_DOCS.learn,
  compare: 'view=compare&count=10000&backend=cpu',
};

async function photograph(page, path) {
  await page.evaluate(
    () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
  );
  const devtools = await page.context().newCDPSession(page);
  const { data } = await devtools.send('Page.captureScreenshot', {
    format: 'webp',
    quality: 70,
  });
  writeFileSync(path, data, 'base64');
  console.log(path);
}

const { all } = parseArgs({ options: { all: { type: 'string' } } }).values;
const folder = all ?? 'docs/images';
mkdirSync(folder, { recursive: true });
const server = await preview({ logLevel: 'silent', preview: { host: '127.0.0.1', port: 0 } });
const browser = await chromium.launch(
  launchOptions([...QUIET_FLAGS, `--force-device-scale-factor=${SHARPNESS}`]),
);
try {
  for (const [name, link] of Object.entries(all ? EVERYTHING : FOR_DOCS)) {
    const page = await browser.newPage({ viewport: DESKTOP, deviceScaleFactor: SHARPNESS });
    await page.goto(`${server.resolvedUrls.local[0]}#${link}`);
    if (name === 'compare') await page.click('#race');
    await page.waitForSelector('section:is([data-state=paused], [data-state=done])', { timeout: 0 });
    await photograph(page, `${folder}/${name}.webp`);
    if (all) {
      await page.setViewportSize(PHONE);
      await photograph(page, `${folder}/${name}-phone.webp`);
    }
    await page.close();
  }
} finally {
  await browser.close();
  await server.close();
}
