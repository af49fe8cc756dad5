import { describe, expect, it } from 'vitest';
import { SOFTWARE_WEBGPU_FLAGS } from '../../scripts/chrome.mjs';
import { EMPTY_BOX } from '../../src/demo/play/scenes.js';
import { METHODS, PALETTE } from '../../src/index.js';
import { hashOf, until, useBrowser } from './browser.js';
import { QUARTERS, sceneLink } from './scenes.js';
import { buildFunnel } from './sandbox.js';

const visit = useBrowser(SOFTWARE_WEBGPU_FLAGS);
// Every pixel of the window is drawn in software.
const viewport = { width: 400, height: 520 };

/** Keeps the page's devices, and the size of the largest buffer that it has read back. */
function watchGpu() {
  const { requestDevice } = GPUAdapter.prototype;
  const { mapAsync } = GPUBuffer.prototype;
  Object.assign(window, { devices: [], largestRead: 0 });
  GPUAdapter.prototype.requestDevice = async function (...given) {
    window.devices.push(await requestDevice.apply(this, given));
    return window.devices.at(-1);
  };
  GPUBuffer.prototype.mapAsync = function (...given) {
    window.largestRead = Math.max(window.largestRead, this.size);
    return mapAsync.apply(this, given);
  };
}

describe('the page on a GPU', () => {
  it('starts on the CPU when the device is lost while the run is set up', async () => {
    function loseAtFirstLargeBuffer() {
      const { createBuffer } = GPUDevice.prototype;
      GPUDevice.prototype.createBuffer = function (descriptor) {
        if (descriptor.size > 300_000) this.destroy();
        return createBuffer.call(this, descriptor);
      };
    }
    const user = await visit('#preset=gas&count=30000&backend=gpu&paused=1', {
      viewport,
      before: loseAtFirstLargeBuffer,
    });
    await user.reaches('paused');
    expect(await user.notices()).toMatch(/device was lost.*on the CPU/);
    expect([await user.value('count'), await user.value('machine')]).toEqual(['30,000', 'CPU']);
  });

  it('runs on the CPU where the GPU fails its test, unless the visitor insists', async () => {
    function beWrongHardware() {
      const { createShaderModule } = GPUDevice.prototype;
      GPUDevice.prototype.createShaderModule = function ({ code, ...rest }) {
        return createShaderModule.call(this, { ...rest, code: code.replace('0x7feb352d', '0x7feb352f') });
      };
      const info = {
        isFallbackAdapter: false,
        vendor: 'Acme',
        architecture: '',
        device: '',
        description: '',
      };
      for (const [key, value] of Object.entries(info))
        Object.defineProperty(GPUAdapterInfo.prototype, key, { value });
    }
    const user = await visit('#preset=gas&count=100&paused=1', { viewport, before: beWrongHardware });
    await user.reaches('paused');
    expect(await user.notices()).toContain('failed the known-answer test');
    expect(await user.value('machine')).toBe('CPU');
    await user.press('Use the GPU anyway');
    await until(() => user.value('machine')).toBe('Acme');
  });

  it('compares every method on both back ends, and exports the results', { tags: 'soak' }, async () => {
    const user = await visit('#view=compare&count=100', { viewport });
    await user.press('Time this machine');
    await user.reaches('done');
    expect(await user.view.textContent()).toMatch(
      /Done\..*the same hash in 4 of 4 runs.*swiftshader \(software\)/is,
    );
    const { runs } = JSON.parse((await user.downloaded(() => user.press('Export JSON'))).buffer);
    expect(runs.map(({ method, backend, hashesAgree }) => [method, backend, hashesAgree])).toEqual(
      METHODS.flatMap((method) => ['gpu', 'cpu'].map((backend) => [method, backend, true])),
    );
    const lines = String((await user.downloaded(() => user.press('Export CSV'))).buffer)
      .trim()
      .split('\n');
    expect(lines).toHaveLength(9);
    expect(lines[1]).toContain(`${runs[0].msPerStep},`);
  });

  // The rest share one tab, since each device tests itself and compiles its own shaders.
  const open = (address) => visit.again(address, { viewport, before: watchGpu });

  it(
    'takes a funnel and grains in the empty box, and the link replays there and on the CPU',
    { tags: 'soak' },
    async () => {
      const user = await open(sceneLink(EMPTY_BOX, '&backend=gpu&paused=1'));
      await user.page.keyboard.press('1');
      const { link, where } = await buildFunnel(user, 5);
      expect(await user.value('machine')).toContain('software');
      for (const backend of ['gpu', 'cpu']) {
        await user.follow(link.replace('backend=gpu', `backend=${backend}`));
        expect([await user.where(), await user.text('[data-topic=same]')]).toEqual([
          where,
          expect.stringMatching(/^The same run/),
        ]);
      }
    },
  );

  it('prefers the CPU to a software adapter, and says so', async () => {
    const user = await open('#preset=gas&count=10&paused=1');
    expect(await user.notices()).toContain('a software one');
    expect(await user.value('machine')).toContain('CPU');
    await user.page.click('[data-topic=gpu] .close');
  });

  it(
    "draws without reading discs back, replays to the CPU's hash, and survives a lost device on a new one and then on the CPU",
    { tags: 'soak' },
    async () => {
      const dust = { count: 4000, radius: 0.01, region: [0, 15, 16, 16], temperature: 0 };
      const scene = { ...QUARTERS.scene, fill: [dust] };
      const user = await open(sceneLink(scene, '&backend=gpu&step=12'));
      expect(await user.value('machine')).toContain('software');
      await user.press('Magnifier'); // which the dust has opened
      await user.page.evaluate(() => (window.largestRead = 0));
      await user.press('Speed');
      await until(() => user.colors(QUARTERS.offsets[0])).toEqual([PALETTE.ramp[0]]);
      await user.press('Type');
      const expected = [PALETTE.types[1], PALETTE.types[2], PALETTE.solid, PALETTE.floor];
      await until(() => user.colors(...QUARTERS.offsets)).toEqual(expected);
      const { buffer } = await user.downloaded(() => user.save('Picture'));
      expect(await user.colorsOf(buffer, QUARTERS.offsets)).toEqual(expected);
      expect(await user.page.evaluate(() => window.largestRead)).toBeLessThan(4 * dust.count);

      const expectCpusHash = async () =>
        expect(await user.value('hash')).toBe(await hashOf(scene, await user.step()));
      const lose = () => user.page.evaluate(() => window.devices.at(-1).destroy());
      expect(await user.step()).toBe(12);
      await expectCpusHash();

      await lose();
      await until(() => user.notices()).toMatch(/device was lost.*goes on from step 12, on a new device/);
      await user.reaches('paused');
      expect(await user.value('machine')).toContain('software');
      await expectCpusHash();
      expect(await user.step()).toBe(12);

      // With the clock put forward a snapshot is due, and the steps after the next ones come after it.
      await user.page.evaluate(() => {
        const now = performance.now.bind(performance);
        performance.now = () => now() + 10_000;
      });
      for (const step of [1, 2]) {
        await user.press('Single step');
        await until(() => user.step()).toBe(12 + step);
      }
      await user.reaches('paused');
      await lose();
      await until(() => user.notices()).toMatch(/goes on from step 14, on the CPU/);
      await user.reaches('paused');
      expect(await user.value('machine')).toContain('CPU');
      await expectCpusHash();
    },
  );
});
