import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, onTestFinished, expect, it } from 'vitest';
import { LONGEST_LINK, writeLink } from '../../src/demo/link/link.js';
import { createSimulation, presets, readParticles } from '../../src/index.js';
import { commandHash, until, useBrowser } from './browser.js';

const visit = useBrowser();
const pick = (user, { name, buffer }) =>
  user.page.locator('#picker').setInputFiles({ name, buffer, mimeType: 'application/octet-stream' });
const title = (user) => user.text('#title');
const SMALL = '#preset=gas&count=10&backend=cpu&paused=1';

/** Of a scene with as many listed discs as leave 200 characters to spare. */
async function nearlyFullLink() {
  const discs = Array.from({ length: 2000 }, (_, k) => ({
    x: 2 * (k % 50) + 1 + Math.sin(k) / 3,
    y: 2 * Math.floor(k / 50) + 1 + Math.cos(k) / 3,
  }));
  const linkOf = (count) => {
    const scene = { box: { width: 100, height: 100 }, discs: discs.slice(0, count) };
    return writeLink({ recipe: { options: {}, scene }, rules: 2, backend: 'cpu', paused: true });
  };
  let count = 0;
  for (let more = 1024; more >= 1; more /= 2)
    if ((await linkOf(count + more))?.length < LONGEST_LINK - 200) count += more;
  return linkOf(count);
}

describe('files in the page', () => {
  it('opens a dropped table, says what it read, keeps its name as text, and reads it again as asked', async () => {
    const user = await visit.again(SMALL);
    await user.drop(['<b>mine.csv', 'X;Y\n1,5;1\n4;2\n7;3\n'], ['other.csv', 'x,y\n1,1\n']);
    await until(() => user.notices()).toContain('One file opens at a time');
    expect(await title(user)).toBe('<b>mine.csv');
    expect(await user.text('#file-panel')).toMatch(
      /3 discs of radius 0.5, in a box of 8.5 by 5.*has no radii/,
    );
    await until(() => user.address).toContain('scene=');

    const panel = user.page.locator('#file-panel');
    await panel.getByLabel('radius').fill('0,25');
    await panel.getByLabel('box width').fill('20');
    await panel.getByLabel('temperature').fill('2');
    await user.press('Read again');
    await until(() => user.text('#file-summary')).toContain('radius 0.25, in a box of 20 by');
    expect(await user.text('#plots [data-value=temperature]')).toBe('2');

    await user.drop(['bad.csv', 'x,y\n1,1\n2,oops\n']);
    expect(await user.page.getByRole('alert').textContent()).toMatch(/bad\.csv.*line 3(?!.*--)/i);
    expect(await title(user)).toBe('<b>mine.csv');

    // The panel is the running file's again, even after a reload.
    await user.reload();
    await user.press('File settings');
    expect(await panel.getByLabel('radius').inputValue()).toBe('0.25');
    await panel.getByLabel('radius').fill('0.3');
    await user.press('Read again');
    await until(() => user.text('#file-summary')).toContain('<b>mine.csv: 3 discs of radius 0.3');

    await user.drop(['odd.csv', 'a,b\n1,1\n']);
    await until(() => panel.getByLabel('columns').inputValue()).toBe('x=a,y=b');
    await user.press('Read again');
    await until(() => user.text('#description')).toBe('1 disc from your file.');
  });

  it('refuses a file over the view that is open', async () => {
    const user = await visit.again('#view=learn&count=9&paused=1');
    await user.drop(['book.xlsx', 'PK\x03\x04\0\0']);
    await until(() => user.notices()).toContain('book.xlsx');
    expect(await user.view.getAttribute('id')).toBe('learn');
  });

  it('saves every format, and opens each again', { tags: 'soak' }, async () => {
    const user = await visit.again('#preset=mixing&count=60&backend=cpu&step=25');
    const twin = await createSimulation(presets.mixing({ count: 60 }), { backend: 'cpu' });
    await twin.step(25);
    const files = {};
    for (const item of ['table', 'XYZ', 'dump', 'Scene', 'Checkpoint'])
      files[item] = await user.downloaded(() => user.save(item));
    expect(await user.notices()).toContain('Only a checkpoint resumes');

    for (const item of ['table', 'XYZ', 'dump']) {
      expect(readParticles(files[item].buffer).scene.discs.x, item).toEqual((await twin.read()).x);
      await pick(user, files[item]);
      await until(() => title(user)).toBe(files[item].name);
    }
    for (const item of ['Scene', 'Checkpoint']) {
      await pick(user, files[item]);
      await until(() => title(user)).toBe(files[item].name);
      await until(() => user.where()).toEqual([25, (await twin.measure()).hash]);
    }
  });

  it("opens a checkpoint paused and with its own method, and its command ends on the page's hash", async () => {
    const user = await visit.again('#preset=gas&count=30&packing=0.03&methods=stochastic&backend=cpu&step=5');
    const [file, where] = [await user.downloaded(() => user.save('Checkpoint')), await user.where()];
    await user.follow(SMALL);
    await user.play();
    await pick(user, file);
    await until(() => title(user)).toBe(file.name);
    await user.reaches('paused');
    expect([await user.chosen('method'), await user.where(), await user.text('#warnings')]).toEqual([
      'Stochastic',
      where,
      '',
    ]);

    // Safari takes only a write that is asked for within the click.
    await user.page.evaluate(() => {
      const { write } = Clipboard.prototype;
      Clipboard.prototype.write = function (items) {
        return window.event?.type === 'click'
          ? write.call(this, items)
          : Promise.reject(new Error('Too late.'));
      };
    });
    let line;
    const input = await user.downloaded(
      async () => (line = await user.copied(() => user.save('command line'))),
    );
    const folder = mkdtempSync(join(tmpdir(), 'jostle2d-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, input.name), input.buffer);
    expect(await commandHash(line.split(' ').slice(2), folder)).toBe(where[1]);
  });

  it('records a video of the picture', { tags: 'soak' }, async () => {
    const user = await visit.again(SMALL);
    await user.save('Record a video');
    await until(() => user.text('#stop-video')).toMatch(/[1-9] s/);
    const { buffer } = await user.downloaded(() => user.page.click('#stop-video'));
    const width = await user.page.evaluate(
      async (bytes) => {
        const video = document.createElement('video');
        video.src = URL.createObjectURL(new Blob([Uint8Array.from(bytes)]));
        await new Promise((loaded, failed) =>
          Object.assign(video, { onloadeddata: loaded, onerror: failed }),
        );
        return video.videoWidth;
      },
      [...buffer],
    );
    expect(width).toBe((await user.view.locator('.viewport').first().boundingBox()).width);

    await user.page.evaluate(() => {
      MediaRecorder.prototype.start = function () {
        setTimeout(() => this.dispatchEvent(new ErrorEvent('error', { error: new Error('No encoder.') })));
      };
    });
    await user.save('Record a video');
    await until(() => user.notices()).toContain('The recording has stopped. No encoder.');
    expect(await user.page.locator('#stop-video').isVisible()).toBe(false);
  });

  it(
    'keeps a run whose strokes overflow its link through a reload, and offers a checkpoint for sending it',
    { tags: 'soak' },
    async () => {
      const user = await visit.again(await nearlyFullLink());
      await until(() => user.address).toContain('scene=');
      await user.page.keyboard.press('3');
      await user.drag([-100, 0], [100, 0]);
      await until(() => user.address).toMatch(/^#stored=/);
      await user.press('Single step');
      await until(() => user.step()).toBe(1);
      const before = await user.where();
      await user.reload();
      expect(await user.where()).toEqual(before);
      await user.press('Copy link');
      const { buffer } = await user.downloaded(() => user.press('Save a checkpoint'));
      const resumed = await createSimulation(buffer, { backend: 'cpu' });
      expect((await resumed.measure()).hash).toBe(await user.value('hash'));
    },
  );
});
