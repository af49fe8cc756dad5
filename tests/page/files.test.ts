import { describe, expect, it } from 'vitest';
import { createSimulation, presets, readParticles } from '../../src/index.js';
import { until, useBrowser } from './browser.js';

const visit = useBrowser();
const pick = (user, { name, buffer }) =>
  user.page.locator('#picker').setInputFiles({ name, buffer, mimeType: 'application/octet-stream' });
const title = (user) => user.page.locator('#title').textContent();

async function drop(user, name, text) {
  const dataTransfer = await user.page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await user.page.dispatchEvent('main', 'drop', { dataTransfer });
}

describe('files in the page', () => {
  it('opens a dropped table, says what it assumed, and keeps its name as text', async () => {
    const user = await visit('#preset=gas&count=10&backend=cpu&paused=1');
    await user.reaches('paused');
    await drop(user, '<b>mine.csv', 'X;Y\n1,5;1\n4;2\n7;3\n');
    await until(() => title(user)).toBe('<b>mine.csv');
    expect(await user.value('count')).toBe('3');
    await until(() => user.notices()).toContain('radius');
    await until(() => user.address).toContain('scene=');

    await drop(user, 'bad.csv', 'x,y\n1,1\n2,oops\n');
    await until(() => user.notices()).toMatch(/bad\.csv.*line 3/i);
    expect(await title(user)).toBe('<b>mine.csv');
  });

  it('saves every format, and opens each again', async () => {
    const user = await visit('#preset=mixing&count=60&backend=cpu&step=25');
    await user.reaches('paused');
    const twin = await createSimulation(presets.mixing({ count: 60 }), { backend: 'cpu' });
    const start = (await twin.measure()).hash;
    await twin.step(25);
    const files = {};
    for (const item of ['table', 'XYZ', 'dump', 'Scene', 'Checkpoint'])
      files[item] = await user.downloaded(() => user.save(item));

    for (const item of ['table', 'XYZ', 'dump']) {
      expect(readParticles(files[item].buffer).scene.discs.x, item).toEqual((await twin.read()).x);
      await pick(user, files[item]);
      await until(() => title(user)).toBe(files[item].name);
    }
    await pick(user, files.Scene);
    await until(() => user.value('hash')).toBe(start);
    await pick(user, files.Checkpoint);
    await until(() => user.value('hash')).toBe((await twin.measure()).hash);
    expect(await user.step()).toBe(25);
  });

  it('offers a checkpoint where a run does not fit a link', async () => {
    const large = await createSimulation(presets.gas({ count: 4000 }), { backend: 'cpu' });
    const { x, y } = await large.read();
    const user = await visit('#preset=gas&count=10&backend=cpu&paused=1');
    await user.reaches('paused');
    await drop(user, 'large.csv', `x,y\n${Array.from(x, (_, i) => `${x[i]},${y[i]}`).join('\n')}`);
    await until(() => user.address).toBe('#file=large.csv');
    await user.press('Copy link');
    const { buffer } = await user.downloaded(() => user.press('Save a checkpoint'));
    const resumed = await createSimulation(buffer, { backend: 'cpu' });
    expect((await resumed.measure()).hash).toBe(await user.value('hash'));
  });
});
