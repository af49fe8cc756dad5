import { describe, expect, it } from 'vitest';
import { PALETTE } from '../../src/index.js';
import { PHONE, until, useBrowser } from './browser.js';
import { QUARTERS, sceneLink } from './scenes.js';
import { buildFunnel } from './sandbox.js';

const visit = useBrowser();
const quarters = sceneLink(QUARTERS.scene, '&backend=cpu&paused=1');
const FIRST = PALETTE.types[1];

describe('the page on a phone', () => {
  it('fits with its main controls, and zooms by a pinch whose second finger is late', async () => {
    const user = await visit.again(quarters, PHONE);
    const isInSight = (selector) =>
      user.page.$eval(selector, (part) => {
        const { left, right, top, bottom } = part.getBoundingClientRect();
        return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && right > left;
      });
    for (const part of ['#show-gallery', '#empty-box', '#runs-on'])
      expect(await isInSight(part), part).toBe(true);
    expect(await user.text('#runs-on')).toBe('2 discs on the CPU');
    const touch = await user.page.context().newCDPSession(user.page);
    const [x, y] = await user.point(-74, -74);
    // The times are those of the fingers, however slow the machine.
    const timestamp = Date.now() / 1000;
    const fingers = (type, ...spans) =>
      touch.send('Input.dispatchTouchEvent', {
        type,
        timestamp: timestamp + (spans.length === 1 ? 0 : 0.08),
        touchPoints: spans.map((span) => ({ x: x + span, y })),
      });
    await fingers('touchStart', -15);
    await new Promise((later) => setTimeout(later, 80));
    await fingers('touchStart', -15, 15);
    await fingers('touchMove', -60, 60);
    await fingers('touchEnd');
    await until(() => user.colors([0.05, 0.24])).toEqual([FIRST]);
    await until(() => user.field('Undo').isDisabled()).toBe(true);
    const { y: top, height } = await user.page.locator('#grips').boundingBox();
    expect(top + height).toBeLessThan(PHONE.viewport.height);

    // The picture stays in sight beside any setting, however the phone is held.
    for (const viewport of [{ width: 640, height: 360 }, PHONE.viewport]) {
      await user.page.setViewportSize(viewport);
      await user.field('steps a frame').focus();
      const [bar, picture, field] = await Promise.all(
        [user.page.locator('#top'), user.page.locator('#viewports'), user.field('steps a frame')].map(
          (part) => part.boundingBox(),
        ),
      );
      expect(picture.y).toBeCloseTo(bar.height, 0);
      expect(field.y > picture.y + picture.height || field.x > picture.width).toBe(true);
      await user.field('steps a frame').blur();
    }

    for (const view of ['Play', 'Learn', 'Compare']) {
      await user.page.locator('nav').getByRole('button', { name: view }).click();
      const widths = await user.page.evaluate(() =>
        ['html', 'main'].map((tag) => document.querySelector(tag).scrollWidth),
      );
      expect(widths, view).toEqual([360, 360]);
      if (view !== 'Learn') continue;
      await user.page.locator('[data-method=neighbors]').scrollIntoViewIfNeeded();
      expect(await isInSight('#learn .transport')).toBe(true);
    }
  });

  it(
    'takes a funnel and grains from a finger, and its link replays in a new tab',
    { tags: 'soak' },
    async () => {
      const user = await visit.again(quarters, PHONE);
      await user.press('Empty box');
      await until(() => user.text('#title')).toBe('Sandbox');
      await user.pause();
      const { link, where } = await buildFunnel(user, 1500);
      const { y, height } = await user.page.locator('#grips').boundingBox();
      expect(y + height).toBeLessThan(PHONE.viewport.height);
      const friend = await visit(link, { ...PHONE, viewport: { width: 1040, height: 560 } });
      await friend.reaches('paused');
      expect([await friend.where(), await friend.text('[data-topic=same]')]).toEqual([
        where,
        expect.stringMatching(/^The same run/),
      ]);
    },
  );
});
