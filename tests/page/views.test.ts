import { describe, expect, it } from 'vitest';
import { until, useBrowser, withoutWebGpu } from './browser.js';

const visit = useBrowser();

describe('Learn', () => {
  const column = (user, name) => user.page.locator(`#cards [data-value=${name}]`).allTextContents();

  it('keeps the exact methods identical at a hundredth of the checks, while the stochastic one differs', async () => {
    const user = await visit('#view=learn&step=120');
    await user.reaches('paused');
    const hashes = await column(user, 'hash');
    expect(hashes.map((hash) => hash === hashes[0])).toEqual([true, true, true, false]);
    expect(await column(user, 'verdict')).toEqual(['the reference', 'identical', 'identical', 'differs']);
    const [brute, grid, neighbors] = (await column(user, 'checks')).map((text) =>
      Number(text.replace(',', '')),
    );
    expect(brute).toBe((600 * 599) / 2);
    expect(brute / Math.max(grid, neighbors)).toBeGreaterThan(100);

    const friend = await visit(await user.copied(() => user.press('Copy link')));
    await friend.reaches('paused');
    expect(await column(friend, 'hash')).toEqual(hashes);
  });

  it("shows each method's work for the disc that is picked, and the moment of a rebuild", async () => {
    const user = await visit('#view=learn&count=100&paused=1');
    const picked = () => user.page.locator('[data-value=picked]').textContent();
    await user.reaches('paused');
    const first = await picked();
    await user.view
      .locator('.viewport')
      .first()
      .click({ position: { x: 30, y: 30 } });
    await until(picked).not.toBe(first);
    await user.press('Single step');
    await until(() => column(user, 'work')).toEqual([
      'Tested against all 99 other discs.',
      expect.stringMatching(/^Tested against \d+ other discs? in its nine cells/),
      expect.stringMatching(/on its list, just rebuilt/),
      expect.stringMatching(/in its cell: a [\d.]+% chance/),
    ]);
    const marked = await user.page.$$eval('#cards .discs + canvas', (canvases) =>
      canvases.map((canvas) =>
        canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
      ),
    );
    expect(marked).toEqual([true, true, true, true]);
  });
});

describe('Compare without a GPU', () => {
  it('times the CPU alone, says so, and keeps its results when it is cancelled', async () => {
    const user = await visit('#view=compare&count=4000000', { before: withoutWebGpu });
    const rows = () => user.page.locator('tbody tr').count();
    await user.press('Time this machine');
    await until(rows).toBeGreaterThan(1);
    await user.press('Cancel');
    await user.reaches('done');
    expect(await user.view.textContent()).toMatch(/Cancelled.*only the CPU is timed/s);
    expect(await rows()).toBeGreaterThan(1);
    await until(() => user.page.workers().length).toBe(0);
  });
});
