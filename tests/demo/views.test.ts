import { describe, expect, it } from 'vitest';
import { until, useBrowser } from './browser.js';

const visit = useBrowser();

describe('Learn', () => {
  const column = (user, name) => user.page.locator(`#cards [data-value=${name}]`).allTextContents();

  it('keeps the exact methods identical at a hundredth of the checks, while the stochastic one differs', async () => {
    const user = await visit.again('#view=learn&step=120&disc=77');
    const hashes = await column(user, 'hash');
    expect(hashes.map((hash) => hash === hashes[0])).toEqual([true, true, true, false]);
    expect(await column(user, 'verdict')).toEqual(['the reference', 'identical', 'identical', 'differs']);
    const [brute, grid, neighbors] = (await column(user, 'checks')).map((text) =>
      Number(text.replace(',', '')),
    );
    expect(brute).toBe((600 * 599) / 2);
    expect(brute / Math.max(grid, neighbors)).toBeGreaterThan(100);

    const collisions = (await column(user, 'allCollisions')).map((text) => Number(text.replace(',', '')));
    expect(collisions[3] / collisions[0]).toBeCloseTo(2.5, 0);
    expect(await user.text('[data-method=stochastic]')).toMatch(/2.5\s+times\s+the\s+collisions\s+because/);

    await user.follow(await user.copied(() => user.press('Copy link')));
    expect([await column(user, 'hash'), await user.text('[data-value=picked]')]).toEqual([hashes, '77']);
  });

  it("shows each method's work for the disc that is picked, and the moment of a rebuild", async () => {
    const user = await visit.again('#view=learn&count=100&paused=1');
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
    const chosen = await picked();
    await user.reload();
    expect(await picked()).toBe(chosen);
  });

  it('leaves the wheel to the page, whose scrolling does not carry over to another view', async () => {
    const user = await visit.again('#view=learn&count=100&paused=1');
    const scrolled = () => user.page.evaluate(() => document.querySelector('main').scrollTop);
    await user.page.mouse.move(...(await user.point(0, -100)));
    await user.page.mouse.wheel(0, 200);
    await until(scrolled).toBeGreaterThan(100);
    await user.page.locator('nav [data-view=compare]').click();
    expect(await scrolled()).toBe(0);
  });
});

describe('Compare without a GPU', () => {
  it('times the CPU alone, says so, and keeps its results through Cancel and a reload', async () => {
    const user = await visit('#view=compare&count=4000000');
    const rows = () => user.page.locator('tbody tr').count();
    await user.press('Time this machine');
    await until(rows).toBeGreaterThan(1);
    expect(await user.field('Most discs').isDisabled()).toBe(true);
    await user.press('Cancel');
    await user.reaches('done');
    expect(await user.view.textContent()).toMatch(/Cancelled.*only the CPU is timed/s);
    expect(await rows()).toBeGreaterThan(1);
    expect(await user.text('thead')).not.toContain('GPU');
    await until(() => user.page.workers().length).toBe(0);

    await user.page.evaluate(() => (location.hash = 'view=compare&count=100'));
    await until(() => user.field('Most discs').inputValue()).toBe('100');
    await user.press('Time it again');
    await until(() => user.text('#race-status')).toBe('Done.');
    const table = await user.text('tbody');
    await user.field('Most discs').selectOption('4000000');
    await user.press('Time it again');
    await until(rows).toBeGreaterThan(1);
    await user.press('Cancel');
    expect(await user.text('tbody')).toBe(table);
    await user.reload('done');
    expect(await user.text('tbody')).toBe(table);

    // From here on the worker does not load.
    await user.page.evaluate(() => {
      window.Worker = class extends EventTarget {
        postMessage = () => setTimeout(() => this.onerror({}), 100);
        terminate() {}
      };
    });
    await user.page.dblclick('#race');
    await until(() => user.text('#race-status')).toMatch(/^Stopped.*did not load/);
    expect(await user.text('tbody')).toBe(table);
  });
});
