import { describe, expect, it } from 'vitest';
import { PALETTE, presets } from '../../src/index.js';
import { QUARTERS, commandHash, sceneLink, until, useBrowser, withoutWebGpu } from './browser.js';

const visit = useBrowser();
const quarters = sceneLink(QUARTERS.scene, '&backend=cpu&paused=1');
const [FIRST, SECOND] = PALETTE.types.slice(1);

describe('Play', () => {
  it.each([
    ['no WebGPU', withoutWebGpu, /has no WebGPU.*recent Chrome/],
    [
      'no adapter',
      () => Object.defineProperty(navigator, 'gpu', { value: { requestAdapter: async () => null } }),
      /no graphics adapter.*graphics acceleration.*chrome:\/\/gpu/,
    ],
    [
      'no adapter in Firefox',
      () =>
        Object.defineProperties(navigator, {
          gpu: { value: { requestAdapter: async () => null } },
          userAgent: { value: 'Mozilla/5.0 (X11; Linux x86_64; rv:157.0) Gecko/20100101 Firefox/157.0' },
        }),
      /update the driver; about:support tells/,
    ],
  ])('with %s says so and how to get it, and opens running on the CPU', async (_, before, advice) => {
    const user = await visit('', { before });
    await user.reaches('running');
    await until(() => user.step()).toBeGreaterThan(0);
    expect(await user.notices()).toMatch(advice);
    expect(await user.value('machine')).toContain('CPU');
    await until(() => user.address).toMatch(/^#preset=cooling&count=\d+&seed=1/);
  });

  it('draws discs and obstacles where they are, in the chosen colours, and saves that picture', async () => {
    const user = await visit(quarters);
    await user.reaches('paused');
    const expected = [FIRST, SECOND, PALETTE.solid, PALETTE.floor];
    await until(() => user.colors(...QUARTERS.offsets)).toEqual(expected);
    const { buffer } = await user.downloaded(() => user.save('Picture'));
    expect(await user.colorsOf(buffer, QUARTERS.offsets)).toEqual(expected);

    await user.press('Speed');
    await until(() => user.colors(QUARTERS.offsets[0])).toEqual([PALETTE.ramp[0]]);
    await until(() => user.page.locator('#legend').textContent()).toContain('at rest');
  });

  it('zooms by wheel down to one disc, pans by drag and by key, and fits again', async () => {
    const user = await visit(quarters);
    const { mouse, keyboard } = user.page;
    await user.reaches('paused');
    const { height } = await user.view.locator('.viewport').first().boundingBox();
    const onDisc = await user.point(-0.24 * height, -0.24 * height);
    await mouse.move(...onDisc);
    await mouse.wheel(0, -3000);
    await until(() => user.colors([-0.24, 0.24], [0.05, 0.24], [0.4, -0.4])).toEqual([
      FIRST,
      FIRST,
      PALETTE.floor,
    ]);

    await user.press('Pan');
    await mouse.move(...onDisc);
    await mouse.down();
    await mouse.move(...(await user.point()));
    await mouse.up();
    await until(() => user.colors([0.3, -0.3])).toEqual([FIRST]);
    for (let k = 0; k < 6; k++) await keyboard.press('ArrowDown');
    await until(() => user.colors([0, 0])).toEqual([PALETTE.floor]);
    await keyboard.press('0');
    await until(() => user.colors(...QUARTERS.offsets.slice(0, 2))).toEqual([FIRST, SECOND]);
  });

  it('takes numbers typed with commas, and names a field that has no number', async () => {
    const user = await visit('#preset=gas&count=10&backend=cpu&paused=1');
    await user.reaches('paused');
    await user.type('seed', 'lucky');
    expect(await user.notices()).toContain('seed must be a number');
    await user.type('count', '1,000');
    await until(() => user.value('count')).toBe('1,000');
    await user.type('packing', '0,4');
    await until(() => user.address).toMatch(/count=1000&packing=0\.4&/);
    expect(await user.notices()).toBe('');
  });

  it('fits a phone, and zooms by pinching', async () => {
    const user = await visit(quarters, {
      viewport: { width: 360, height: 640 },
      hasTouch: true,
      isMobile: true,
      before: withoutWebGpu,
    });
    await user.reaches('paused');
    const touch = await user.page.context().newCDPSession(user.page);
    const [x, y] = await user.point(-86, -86);
    const fingers = (type, ...spans) =>
      touch.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: spans.map((span) => ({ x: x + span, y })),
      });
    await fingers('touchStart', -15, 15);
    await fingers('touchMove', -60, 60);
    await fingers('touchEnd');
    await until(() => user.colors([0.05, 0.24])).toEqual([FIRST]);

    for (const view of ['Play', 'Learn', 'Compare']) {
      await user.page.locator('nav').getByRole('button', { name: view }).click();
      const widths = await user.page.evaluate(() =>
        ['html', 'main'].map((tag) => document.querySelector(tag).scrollWidth),
      );
      expect(widths, view).toEqual([360, 360]);
    }
  });

  it('starts paused for reduced motion, and steps, plays and resets by key', async () => {
    const user = await visit('#preset=gas&count=200&backend=cpu', { reducedMotion: 'reduce' });
    const { keyboard } = user.page;
    await user.reaches('paused');
    const start = await user.value('hash');
    await keyboard.press('.');
    await keyboard.press('.');
    await until(() => user.step()).toBe(2);
    await until(() => user.address).toMatch(/rules=\d+&step=2/);
    await keyboard.press('Space');
    await until(() => user.step()).toBeGreaterThan(20);
    await keyboard.press('Space');
    await user.reaches('paused');
    await keyboard.press('r');
    await until(() => user.value('hash')).toBe(start);
  });

  it('has every preset one click away, with its description', async () => {
    const user = await visit('#preset=gas&count=10&backend=cpu&methods=brute', { reducedMotion: 'reduce' });
    await user.reaches('paused');
    for (const { title, description, defaults } of Object.values(presets).reverse()) {
      await user.press(title);
      await until(() => user.page.locator('#description').textContent()).toBe(description);
      expect(await user.value('count')).toBe(defaults.count.toLocaleString('en-US'));
    }
  });

  it('changes live what an event can, restarts for the rest, and keeps its run when a change is refused', async () => {
    const user = await visit('#preset=gas&count=200&backend=cpu&step=10');
    await user.reaches('paused');
    await user.type('restitution', '0.5');
    await until(() => user.address).toContain('scene=');
    expect(await user.step()).toBe(10);

    await user.type('gravity y', '-1e9');
    await until(() => user.notices()).toContain('gravity of -1000000000 is too large');
    await user.type('count', '9000000');
    await until(() => user.notices()).toContain('holds at most 4,194,304');
    await until(() => user.page.getByLabel('count', { exact: true }).inputValue()).toBe('200');
    expect(await user.step()).toBe(10);

    // The second change comes while the first is still being built.
    await user.page.evaluate(() => {
      for (const [label, value] of [
        ['count', '300'],
        ['method', 'Stochastic'],
      ]) {
        const control = document.querySelector(`#pane [aria-label=${label}]`);
        control.value = value;
        control.dispatchEvent(new Event('change'));
      }
    });
    await until(() => user.address).toContain('methods=stochastic');
    await user.page.getByRole('button', { name: 'Single step' }).click();
    await until(() => user.step()).toBe(1);
    expect(await user.value('hash')).toBe(
      await commandHash(
        'gas --count 300 --restitution 0.5 --method stochastic --backend cpu --steps 1'.split(' '),
      ),
    );
  });

  it('shows the methods of a link side by side, and plots beside theory', async () => {
    const user = await visit('#preset=gas&count=1000&methods=brute,grid&backend=cpu&step=100');
    await user.reaches('paused');
    const captions = (name) => user.page.locator(`.caption [data-value=${name}]:visible`).allTextContents();
    expect(await captions('method')).toEqual(['Brute force', 'Grid']);
    expect((await captions('checks'))[0]).toBe('499,500');
    expect(await captions('hash')).toEqual(Array(2).fill(await user.value('hash')));
    const plotted = async (name) =>
      Number(await user.page.locator(`#measures [data-value=${name}]`).textContent());
    expect(await plotted('temperature')).toBeCloseTo(1, 1);
    expect((await plotted('z')) / (await plotted('zInTheory'))).toBeCloseTo(1, 0);
  });

  it('answers while brute force is in a step that would take minutes', async () => {
    const user = await visit('#preset=gas&count=400000&methods=brute&backend=cpu');
    await user.reaches('running');
    await user.press('Billiards');
    await until(() => user.value('count')).toBe('16');
  });

  it('names every control', async () => {
    const user = await visit(quarters);
    await user.reaches('paused');
    const tree = await user.page.locator('body').ariaSnapshot();
    expect(tree).toContain('textbox "restitution"');
    expect(tree.match(/- (button|textbox|combobox|checkbox|slider|application)(?! ").*/g)).toBeNull();
  });
});
