// Photographs the built page: `npm run build && node scripts/screenshot.mjs` makes docs/images/*.webp.
// With `--all FOLDER` it takes every preset and view instead, at desktop and phone size, to look through.
// With `--gallery` it makes the gallery's pictures, of the presets that follow or else of all.
// It runs on the CPU, so that a picture shows no time of a software adapter.
import { mkdirSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright';
import { preview } from 'vite';
import { QUIET_FLAGS, launchOptions } from './chrome.mjs';

const DESKTOP = { width: 1360, height: 880 };
const PHONE = { width: 390, height: 844 };

const CARD = { width: 300, height: 200 };
/** The picture alone, as large as a card. */
const PICTURE_ONLY = `#viewports { position: fixed; z-index: 9; inset: 0; height: auto; background: var(--back) } #warnings { display: none }`;

const SHARPNESS = 1.25;

/** What a minute with the tools makes of the empty box. */
const BUILT = {
  ...{
    box: { width: 52, height: 48 },
    gravity: [0, -1],
    restitution: 0.4,
    friction: 0.5,
    rollingFriction: 0.2,
  },
  ...{ contactTime: 0.019, dt: 0.0016 },
  obstacles: [
    { polyline: [6, 38, 12, 29, 22.5, 21], radius: 0.4 },
    { polyline: [46, 38, 40, 29, 29.5, 21], radius: 0.4 },
    { circle: [26, 13], radius: 2 },
  ],
  emitters: [12, 35].map((x, type) => ({
    ...{ region: [x, 41, x + 5, 46], rate: 11, velocity: [0, -2.8] },
    ...{ temperature: 0.02, radius: [0.4, 0.5], type },
  })),
};

/** The button to press for a picture. */
const PRESSED = { compare: '#race', build: '#build', gallery: '#show-gallery' };

const FOR_DOCS = {
  build: `scene=${JSON.stringify(BUILT)}&backend=cpu&step=26000`,
  gallery: 'preset=gas&count=1000&backend=cpu&paused=1',
  play: 'preset=cooling&count=100000&seed=1&backend=cpu&step=700',
  learn: 'view=learn&step=600',
};

/** A step at which each has something to show, and then a count and a step for a card. */
const SCENES = {
  gas: [100, 400, 100],
  mixing: [650, 700, 130],
  brownian: [130, 600, 130],
  cooling: [350, 6000, 400],
  crystal: [4000, 800, 4500],
  atmosphere: [1000, 700, 500],
  pile: [900, 800, 900],
  shaker: [1200, 500, 2000],
  hopper: [7000, 700, 4500],
  heap: [7500, 700, 6500],
  drum: [16000, 500, 13000],
  'force-chains': [20000, 700, 20000],
  piston: [300, 500, 230],
  'shock-tube': [190, 20000, 330],
  'heat-flow': [850, 700, 850],
  'wind-tunnel': [1500, 40000, 1800],
  couette: [3000, 1200, 500],
  effusion: [10000, 700, 5000],
  fountain: [6500, 700, 4500],
  galton: [2500, 600, 2500],
  billiards: [2500, 16, 900],
  condensation: [12000, 700, 12000],
  'wet-heap': [8000, 600, 7000],
  polymer: [3000, 300, 3000],
  swimmers: [8000, 900, 8000],
  osmosis: [3000, 700, 2500],
  'free-piston': [3000, 500, 1500],
  reaction: [700, 700, 700],
  'shear-cell': [12000, 600, 9000],
};

const linksFor = (keys) =>
  Object.fromEntries(
    Object.entries(SCENES).map(([name, at]) => [name, `preset=${name}&backend=cpu&${keys(at)}`]),
  );

const CARDS = linksFor(([, count, step]) => `count=${count}&step=${step}`);
const EVERYTHING = {
  ...linksFor(([step]) => `step=${step}`),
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

const { values, positionals: names } = parseArgs({
  options: { all: { type: 'string' }, gallery: { type: 'boolean' } },
  allowPositionals: true,
});
const { all, gallery } = values;
const [folder, links] = gallery
  ? ['src/demo/gallery', CARDS]
  : all
    ? [all, EVERYTHING]
    : ['docs/images', FOR_DOCS];
mkdirSync(folder, { recursive: true });
const server = await preview({ logLevel: 'silent', preview: { host: '127.0.0.1', port: 0 } });
const browser = await chromium.launch(
  launchOptions([...QUIET_FLAGS, `--force-device-scale-factor=${SHARPNESS}`]),
);
try {
  for (const [name, link] of Object.entries(links)) {
    if (names.length > 0 && !names.includes(name)) continue;
    const page = await browser.newPage({ viewport: gallery ? CARD : DESKTOP, deviceScaleFactor: SHARPNESS });
    await page.goto(`${server.resolvedUrls.local[0]}#${link}`);
    if (gallery) await page.addStyleTag({ content: PICTURE_ONLY });
    if (PRESSED[name]) await page.click(PRESSED[name]);
    await page.waitForSelector('section:is([data-state=paused], [data-state=done])', {
      timeout: 0,
      state: 'attached',
    });
    if (gallery && (await page.isVisible('#magnifier'))) await page.keyboard.press('m');
    await page.waitForFunction(() =>
      [...document.querySelectorAll('dialog[open] img')].every(({ complete }) => complete),
    );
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
