// The single file in a page with no bundler.
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { presets } from '../../src/index.js';
import { measureAfter } from '../support/simulations.js';
import { root } from './consumer.js';
import { PHONE, useSite } from './site.js';

const visit = useSite(root);

const html = `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; background: lime">
  <canvas></canvas><div style="height: 3000px"></div>
  <script type="module">
    import * as jostle from '/dist/jostle2d.min.js';
    const frames = async (count) => { while (count--) await new Promise(requestAnimationFrame); };
    Object.assign(window, jostle, { frames, canvas: document.querySelector('canvas') });
  </script>`;

const scene = {
  box: { width: 30, height: 15 },
  discs: [
    { x: 10, y: 10, radius: 3, vx: 1e-3 },
    { x: 20, y: 5, radius: 3, type: 1 },
  ],
};
const colors = { types: ['red', 'blue'], background: 'transparent' };

test.each(['cpu', 'gpu'])('on the %s a view draws, follows its canvas, rests and ends', async (backend) => {
  const { page, complaints } = await visit('/', { html, hasGpu: backend === 'gpu', ...PHONE });
  await page.evaluate(
    async ([scene, options]) => void (window.view = await mount(canvas, scene, options)),
    [scene, { colors, backend: backend === 'gpu' ? 'gpu' : undefined }],
  );
  const sizes = () =>
    page.evaluate(() =>
      frames(3).then(() => [canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height]),
    );
  const isRunning = () =>
    page.evaluate(async () => {
      await frames(3).then(() => view.simulation.sync());
      const { time } = view.simulation.settings;
      await frames(5).then(() => view.simulation.sync());
      return view.simulation.settings.time > time;
    });
  async function expectPicture(width, ...expected) {
    const picture = PNG.sync.read(await page.screenshot({ scale: 'css' }));
    const at = ([x, y]) => 4 * (Math.round(y * width) * picture.width + Math.round(x * width));
    const places = [
      [1 / 3, 1 / 6],
      [2 / 3, 1 / 3],
      [1 / 3, 0.4],
    ].map(at);
    expect(places.map((at) => picture.data.toString('hex', at, at + 3))).toEqual(expected);
  }

  expect(await page.evaluate(() => view.simulation.backend)).toBe(backend);
  expect(await sizes()).toEqual([300, 150, 600, 300]);
  await expectPicture(300, 'ff0000', '0000ff', '00ff00');
  await expect.poll(isRunning).toBe(true);
  await page.evaluate(() => scrollTo(0, 1000));
  await expect.poll(isRunning).toBe(false);
  await page.evaluate(() => scrollTo(0, 0));
  await expect.poll(isRunning).toBe(true);

  await page.evaluate(() => (view.pause(), (canvas.style.width = '100%')));
  expect(await isRunning()).toBe(false);
  expect(await sizes()).toEqual([360, 180, 720, 360]);
  await page.evaluate(() => view.draw({ colors: { types: ['blue'], background: 'white' } }));
  await expectPicture(360, '0000ff', '0000ff', 'ffffff');
  const [x, y] = await page.evaluate(() => view.pointAt({ clientX: 240, clientY: 120 }));
  expect(Math.hypot(x - 20, y - 5)).toBeLessThan(0.3);

  // A second view takes the place of the first, and may end in the middle of a frame.
  const codes = await page.evaluate(async (scene) => {
    view.play();
    let second;
    await new Promise((ended) =>
      mount(canvas, scene, { backend: view.simulation.backend, onFrame: () => ended(second.destroy()) }).then(
        (made) => (second = made),
      ),
    );
    await frames(3);
    return Promise.all([view, second].map(({ simulation }) => simulation.step().catch(({ code }) => code)));
  }, scene);
  expect(codes).toEqual(['destroyed', 'destroyed']);
  expect(complaints).toEqual([]);
});

test('simulated time follows the frames, and a wrong call or an error in onFrame is told', async () => {
  const { page, complaints } = await visit('/', { html, hasGpu: false });
  const { times, keys } = await page.evaluate(async (scene) => {
    const keyOf = (...call) => mount(...call).catch(({ code, key }) => key ?? code);
    const keys = [await keyOf(null, scene), await keyOf(canvas, scene, { timeScale: -1 })];
    // A screen of 20 frames a second, which then hangs for a minute.
    const frameTimes = [0, 50, 100, 60_100];
    window.requestAnimationFrame = (callback) => setTimeout(() => callback(frameTimes.shift()));
    const times = [];
    await new Promise((ended) => {
      function onFrame({ settings }) {
        if (times.push(settings.time) < 4) return;
        setTimeout(ended);
        throw new Error('Mine.');
      }
      mount(canvas, scene, { timeScale: 2, onFrame });
    });
    return { times, keys };
  }, scene);
  expect(keys).toEqual(['bad-input', 'timeScale']);
  expect(times).toEqual([0, 0.1, 0.2, 0.44].map((time) => expect.closeTo(time, 3)));
  await expect.poll(() => complaints).toEqual(['Mine.']);
});

test('its minified shaders give the bits of the CPU', async () => {
  const { page } = await visit('/', { html });
  const hopper = presets.hopper({ count: 200 });
  const hash = await page.evaluate(async (scene) => {
    const simulation = await createSimulation(scene, { backend: 'gpu' });
    await simulation.step(50);
    return (await simulation.measure()).hash;
  }, hopper);
  expect(hash).toBe((await measureAfter(hopper, 50)).hash);
});

test.each([
  ["'wasm-unsafe-eval'; worker-src blob:", { threads: 2, warnings: [] }],
  ["'wasm-unsafe-eval'; worker-src 'none'", { threads: 1, warnings: ['one-thread'] }],
  ['', { code: 'no-webassembly', message: expect.stringContaining("'wasm-unsafe-eval'") }],
])(
  'under a Content Security Policy that ends in "%s" it runs, or says what it needs',
  async (policy, outcome) => {
    const headers = {
      'Content-Security-Policy': `script-src 'self' 'unsafe-inline' ${policy}`,
      'Cross-Origin-Opener-Policy': 'same-origin',
      'Cross-Origin-Embedder-Policy': 'require-corp',
    };
    const { page } = await visit('/', { html, headers, hasGpu: false });
    const got = await page.evaluate(async () => {
      // The policy does not hold for what a debugger runs, so this waits for a task of the page's own.
      await frames(1);
      try {
        const simulation = await createSimulation(window.presets.gas({ count: 100 }), { threads: 2 });
        await simulation.step(3);
        return {
          threads: simulation.threads,
          warnings: (await simulation.measure()).warnings.map(({ code }) => code),
        };
      } catch ({ code, message }) {
        return { code, message };
      }
    });
    expect(got).toEqual(outcome);
  },
);
