import axe from 'axe-core';
import { describe, expect, it } from 'vitest';
import { PALETTE, createSimulation, presets } from '../../src/index.js';
import { hashOf, until, useBrowser } from './browser.js';
import { QUARTERS, sceneLink } from './scenes.js';

const visit = useBrowser();
const quarters = sceneLink(QUARTERS.scene, '&backend=cpu&paused=1');
const SMALL = '#preset=gas&count=10&backend=cpu&paused=1';
const [FIRST, SECOND] = PALETTE.types.slice(1);

describe('Play', () => {
  it('with no WebGPU says so once and how to get it, opens running on the CPU, and stays there', async () => {
    const user = await visit('');
    await user.reaches('running');
    await until(() => user.step()).toBeGreaterThan(0);
    await user.pause();
    expect(await user.notices()).toMatch(/has no WebGPU.*recent Chrome/);
    expect(await user.value('machine')).toContain('CPU');
    await until(() => user.address).toMatch(/^#preset=cooling&count=\d+&seed=1/);

    await user.press('Dismiss');
    await user.follow('#preset=gas&count=10&backend=gpu&step=4');
    expect(await user.notices()).toBe('');
    await user.field('back end').selectOption('GPU');
    await until(() => user.chosen('back end')).toBe('CPU');
    expect([await user.notices(), await user.step()]).toEqual([expect.stringContaining('has no WebGPU'), 4]);
  });

  it.each([
    ['Chrome/150', /no graphics adapter.*graphics acceleration.*chrome:\/\/gpu/],
    ['Firefox/157.0', /update the driver; about:support tells/],
  ])('with no adapter in %s says how to get one', async (browser, advice) => {
    const before = `Object.defineProperties(navigator, {
      gpu: { value: { requestAdapter: async () => null } }, userAgent: { value: '${browser}' } })`;
    const user = await visit('#preset=gas&count=10&paused=1', { before });
    await until(() => user.value('machine')).toBe('CPU');
    expect(await user.notices()).toMatch(advice);
  });

  it('draws discs and obstacles where they are, in the chosen colours, and saves that picture', async () => {
    const user = await visit.again(quarters);
    const expected = [FIRST, SECOND, PALETTE.solid, PALETTE.floor];
    await until(() => user.colors(...QUARTERS.offsets)).toEqual(expected);
    const { buffer } = await user.downloaded(() => user.save('Picture'));
    expect(await user.colorsOf(buffer, QUARTERS.offsets)).toEqual(expected);

    await user.press('Speed');
    await until(() => user.colors(QUARTERS.offsets[0])).toEqual([PALETTE.ramp[0]]);
    await until(() => user.page.locator('#legend').textContent()).toContain('at rest');
  });

  it(
    'zooms by wheel down to one disc, pans by drag and by key, and fits again',
    { tags: 'soak' },
    async () => {
      const user = await visit.again(quarters);
      const { mouse, keyboard } = user.page;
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
      await user.press('Push');

      // The arrows work after the zoom button too.
      await user.press('Zoom in');
      await until(() => user.colors([0, 0])).toEqual([PALETTE.floor]);
      for (const key of ['ArrowLeft', 'ArrowUp', 'ArrowLeft', 'ArrowUp']) await keyboard.press(key);
      await until(() => user.colors([-0.1, 0.1])).toEqual([FIRST]);
      await keyboard.press('0');
    },
  );

  it('takes numbers typed with commas, and names a field that has no number', async () => {
    const user = await visit.again(SMALL);
    await user.type('seed', 'lucky');
    expect(await user.notices()).toContain('seed must be a number');
    await user.type('count', '1,000');
    await until(() => user.value('count')).toBe('1,000');
    await user.type('packing', '0,4');
    await until(() => user.address).toMatch(/count=1000&packing=0\.4&/);
    expect(await user.notices()).toBe('');
  });

  it(
    'refuses a value out of range in words, and leaves the run and the field as they were',
    { tags: 'soak' },
    async () => {
      const user = await visit.again('#preset=gas&count=50&backend=cpu&step=7');
      const before = await user.where();
      for (const [label, text, shown] of [
        ['packing', '-1', '0.3'],
        ['packing', '30', '0.3'],
        ['size spread', '5', '0'],
        ['restitution', '2', '1'],
        ['count', '2.5', '50'],
      ]) {
        await user.type(label, text);
        expect(await user.notices()).toMatch(new RegExp(`^${label} must be .*, not ${text}`));
        expect(await user.field(label).inputValue()).toBe(shown);
      }
      expect(await user.where()).toEqual(before);
      const slider = user.page.locator('.tp-lblv', { hasText: 'packing' }).locator('.tp-sldv_t');
      await slider.hover();
      await user.page.mouse.down();
      await user.page.mouse.move(600, 300);
      await user.page.mouse.up();
      await until(() => user.address).toContain('packing=0.7');
      await user.type('packing', '0.75');
      await until(() => user.address).toContain('packing=0.75');
      await user.field('restitution').press('ArrowDown');
      await until(() => user.address).toContain('acts=1');
      expect(await user.field('restitution').inputValue()).toBe('0.95');
      expect(await user.notices()).toBe('');
    },
  );

  it(
    'swaps two methods, goes on with another exact one, and leaves the keys alive after a list',
    { tags: 'soak' },
    async () => {
      const user = await visit.again('#preset=gas&count=50&backend=cpu&step=7');
      await user.field('beside it').selectOption('Grid');
      await until(() => user.chosen('beside it')).toBe('Nothing');
      await user.field('beside it').selectOption('Brute force');
      await until(() => user.address).toContain('methods=grid,brute');
      await user.field('method').focus();
      await user.field('method').selectOption('Brute force');
      await until(() => user.address).toContain('methods=brute,grid');
      await user.reaches('paused');
      await user.page.keyboard.press('.');
      await until(() => user.where()).toEqual([8, await hashOf(presets.gas({ count: 50 }), 8)]);
    },
  );

  it('pauses at once: while a preset loads, and at 200 slow steps a frame', { tags: 'soak' }, async () => {
    const user = await visit.again(SMALL);
    await user.page.evaluate(() => {
      for (const button of ['#presets [value=billiards]', '#play [data-action=toggle]'])
        document.querySelector(button).click();
    });
    await until(() => user.value('count')).toBe('16');
    await user.reaches('paused');
    expect(await user.step()).toBe(0);

    await user.follow('#preset=gas&count=30000&methods=brute&backend=cpu&paused=1');
    await user.field('steps a frame').selectOption('200');
    await user.play();
    await user.pause();
    expect(await user.step()).toBeLessThan(200);
    await user.field('steps a frame').selectOption('To suit');
  });

  it('shows a warning over the picture, with a button that cures it', async () => {
    const user = await visit.again('#preset=mixing&count=200&gravity=0,-9.81&dt=0.05&backend=cpu&step=100');
    const [warning, picture] = await Promise.all(
      ['.warning', '#viewports'].map((selector) => user.page.locator(selector).first().boundingBox()),
    );
    expect(warning.y - picture.y).toBeLessThan(picture.height / 2);
    await user.press('Let dt follow the run');
    await until(() => user.field('automatic dt').isChecked()).toBe(true);
    expect(await user.text('#warnings')).toBe('');
    expect(await user.text('#plots')).toMatch(/^(?!.*Pressure)Share of the left gas.*Density against height/);
    expect(await user.page.locator('#plots .key.theory:visible', { hasText: 'diffusion' }).count()).toBe(0);

    await user.follow(SMALL);
    await user.type('gravity y', '-1');
    await user.press('Add a floor');
    await until(() =>
      user.page.locator('#pane [aria-label=floor]').evaluate((list) => !list.closest('.tp-v-hidden')),
    ).toBe(true);
    expect([await user.text('#warnings'), await user.field('automatic dt').isChecked()]).toEqual(['', true]);
  });

  it('opens a magnifier on discs that are too small to see, and fills the screen at a key', async () => {
    const user = await visit.again('#preset=gas&count=20000&backend=cpu&paused=1');
    /** The longest run of pixels along a row that have one colour, other than the floor's. */
    const widestDisc = () =>
      user.page.$eval('#magnifier .discs', (canvas) => {
        const pixels = new Uint32Array(
          canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer,
        );
        let [run, widest] = [0, 0];
        pixels.forEach((pixel, k) => {
          run = pixel === pixels[k - 1] && ((pixel >> 16) & 255) > 60 ? run + 1 : 1;
          widest = Math.max(widest, run);
        });
        return widest;
      });
    await until(widestDisc).toBeGreaterThan(5);
    await user.view.locator('.viewport').first().focus();
    await user.page.keyboard.press('m');
    await until(() => user.page.locator('#magnifier').isVisible()).toBe(false);
    const share = async () => {
      const { width } = await user.page.locator('#viewports').boundingBox();
      return width / (await user.page.evaluate(() => innerWidth));
    };
    await user.page.keyboard.press('f');
    await until(share).toBe(1);
    await until(() => user.page.evaluate(() => !!document.fullscreenElement)).toBe(true);
    await user.page.keyboard.press('f');
    await until(share).toBeLessThan(0.7);
  });

  it('edits the scene as JSON, with an error at its key', async () => {
    const user = await visit.again(SMALL);
    await user.press('Edit as JSON');
    const area = user.field('The scene as JSON');
    const text = await area.inputValue();
    const line = text.split('\n').findIndex((line) => line.includes('"count"')) + 1;
    await area.fill(text.replace('"count": 10', '"count": 1000'));
    await user.press('Run this scene');
    await until(() => user.text('#editor-fault')).toMatch(/^Line \d+: .*fill\[0\]/);
    await area.fill(text.replace('"count"', '"cuont"'));
    await until(() => user.text('#editor-fault')).toMatch(new RegExp(`^Line ${line}: .*"cuont"`));
    expect(await user.value('count')).toBe('10');
    await area.fill(text.replace('"count": 10', '"count": 4'));
    await area.press('Control+Enter');
    await until(() => user.value('count')).toBe('4');

    // A draft takes in what was done beside it, and stays with its own scene.
    await user.follow('#preset=mixing&count=10&backend=cpu&paused=1');
    await area.fill((await area.inputValue()).replace('{', '{ "seed": 7,'));
    await user.press('Build');
    await user.press('Peg');
    await user.drag([0, 0]);
    await user.press('Build');
    await user.type('restitution', '0.5');
    await user.press('Run this scene');
    await until(() => user.field('seed').inputValue()).toBe('7');
    expect([await user.built(), await user.field('restitution').inputValue()]).toEqual([['circle'], '0.5']);
    await area.fill('{ "a draft"');
    await user.follow(SMALL);
    expect(await area.inputValue()).toContain('periodic');
    await area.press('Escape');
  });

  it('shows the shock of the shock tube, and no look moves the picture', { tags: 'soak' }, async () => {
    const user = await visit.again('#preset=shock-tube&count=600&backend=cpu&step=40');
    await user.page.setViewportSize({ width: 1280, height: 800 });
    expect([await user.text('#colors [aria-pressed=true]'), await user.text('#legend')]).toEqual([
      'Speed',
      expect.stringMatching(/^temperature/),
    ]);
    const place = () => user.view.locator('.viewport').first().boundingBox();
    const before = await place();
    await user.field('Show over the discs').selectOption('flow');
    for (const [color, legend] of [
      ['Type', 'type'],
      ['Collisions', 'just hit'],
      ['Order', 'crystal'],
      ['Speed', 'at rest'],
    ]) {
      await user.press(color);
      await until(() => user.text('#legend')).toContain(legend);
      expect(await place()).toEqual(before);
    }
    await until(() => user.address).toContain('color=speed&overlay=flow');
    await user.page.setViewportSize({ width: 1040, height: 560 });
  });

  it('lays a field over the discs, and under the obstacles', async () => {
    const fill = [{ count: 400, radius: 0.05, region: [0, 0, 16, 8] }];
    const scene = { box: { width: 16, height: 16 }, fill, obstacles: [{ circle: [8, 4], radius: 0.4 }] };
    const user = await visit.again(sceneLink(scene, '&overlay=density&backend=cpu&paused=1'));
    const places = [-0.4, -0.24, 0.24].map((y) => [0, y]);
    await until(() => user.colors(...places)).toEqual([
      expect.toSatisfy((color) => color.slice(1, 3) > color.slice(5)), // more red than blue
      PALETTE.solid,
      PALETTE.floor,
    ]);
  });

  it(
    'gives discs friction, sets it live, keeps it through Reset, and draws their force chains',
    { tags: 'soak' },
    async () => {
      const discs = [2, 6].map((y) => ({ x: 8, y, radius: 2 }));
      const scene = { box: { width: 16, height: 16 }, gravity: [0, -1], restitution: 0.2, discs };
      const user = await visit.again(sceneLink(scene, '&backend=cpu&paused=1'));
      const canShowChains = () => user.page.$eval('#overlay [value=chains]', ({ disabled }) => !disabled);
      expect([await user.field('friction').isVisible(), await canShowChains()]).toEqual([false, false]);
      await user.field('with friction').click();
      await user.type('friction', '0.8');
      await user.type('rolling friction', '0.1');
      await until(() => user.address).toContain('acts=1,1');
      await user.press('Reset');
      await until(() => user.address).toMatch(/friction=0.8(?!.*acts=)/);
      expect(await user.field('rolling friction').inputValue()).toBe('0.1');

      await user.follow(`${user.address.replace('&paused=1', '')}&step=400&overlay=chains`);
      // The upper disc, of mass 1, rests on the lower.
      expect(await user.text('#legend')).toBe('force 01');
      await until(() => user.colors([0, -0.24])).toEqual(['#fffbd6']);
    },
  );

  it('starts paused for reduced motion, and steps, plays and resets by key', { tags: 'soak' }, async () => {
    const user = await visit.again(SMALL);
    const { keyboard } = user.page;
    await user.page.emulateMedia({ reducedMotion: 'reduce' });
    await user.follow('#preset=gas&count=200&backend=cpu');
    await user.page.emulateMedia({ reducedMotion: null });
    await user.view.locator('.viewport').first().focus();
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

  it(
    'has the main presets one click away, and all in the gallery with their descriptions',
    { tags: 'soak' },
    async () => {
      const user = await visit.again(SMALL);
      const all = Object.values(presets);
      const texts = (selector) => user.page.locator(selector).allTextContents();
      expect(await texts('#presets button')).toEqual(
        expect.arrayContaining(['Gas', 'Wind tunnel', 'Billiards']),
      );
      expect(await texts('#gallery small')).toEqual(
        expect.arrayContaining(all.map(({ description }) => description)),
      );
      await user.press('Gallery');
      await until(() =>
        user.page.$eval('#gallery [value=gas] img', (image) => image.naturalWidth),
      ).toBeGreaterThan(0);
      await user.page.click('#gallery [value=drum]');
      await until(() => user.text('#description')).toBe(presets.drum.description);
      expect(await user.value('count')).toBe('900');
      await user.press('Galton board');
      await until(() => user.value('count')).toBe(String(presets.galton.defaults.count));
      await user.pause();
    },
  );

  it('changes live what an event can, restarts for the rest, and keeps its run when a change is refused', async () => {
    const user = await visit.again('#preset=gas&count=200&backend=cpu&step=10');
    await user.type('restitution', '0.5');
    await until(() => user.address).toContain('scene=');
    expect(await user.step()).toBe(10);

    await user.type('gravity y', '-1e70');
    await until(() => user.notices()).toContain('gravity[1] must be');
    await until(() => user.field('gravity y').inputValue()).toBe('0');
    await user.type('count', '9000000');
    await until(() => user.notices()).toContain('holds at most 4,194,304');
    await until(() => user.page.getByLabel('count', { exact: true }).inputValue()).toBe('200');
    expect(await user.step()).toBe(10);

    // The second change comes while the first is still being built.
    await user.page.evaluate(() => {
      for (const [label, value] of [
        ['count', '300'],
        ['method', 'stochastic'],
      ]) {
        const control = document.querySelector(`#pane [aria-label=${label}]`);
        if (control.options) control.selectedIndex = 3;
        else control.value = value;
        control.dispatchEvent(new Event('change'));
      }
    });
    await until(() => user.address).toContain('methods=stochastic');
    await user.page.getByRole('button', { name: 'Single step' }).click();
    await until(() => user.step()).toBe(1);
    expect(await user.value('hash')).toBe(
      await hashOf(presets.gas({ count: 300, restitution: 0.5 }), 1, 'stochastic'),
    );
  });

  it('shows the methods of a link side by side, and plots beside theory', async () => {
    const user = await visit.again('#preset=gas&count=1000&methods=brute,grid&backend=cpu&step=100');
    const captions = (name) => user.page.locator(`.caption [data-value=${name}]:visible`).allTextContents();
    expect(await captions('method')).toEqual(['Brute force', 'Grid']);
    expect((await captions('checks'))[0]).toBe('499,500');
    expect(await captions('hash')).toEqual(Array(2).fill(await user.value('hash')));
    const plotted = async (name) =>
      Number(await user.page.locator(`#measures [data-value=${name}]`).textContent());
    expect(await plotted('temperature')).toBeCloseTo(1, 1);
    expect((await plotted('z')) / (await plotted('zInTheory'))).toBeCloseTo(1, 0);
  });

  it('plots what suits the preset', { tags: 'soak' }, async () => {
    const user = await visit.again('#preset=effusion&count=100&backend=cpu&step=1500');
    const plotted = async (name) => Number(await user.text(`#plots [data-value=${name}]`));
    expect((await plotted('goneOfType0')) + (await plotted('goneOfType1'))).toBe(
      100 - Number(await user.value('count')),
    );
    expect(await plotted('goneOfType0')).toBeGreaterThan(await plotted('goneOfType1'));

    await user.follow('#preset=wind-tunnel&count=200&backend=cpu&step=200');
    expect(await plotted('drag')).toBeGreaterThan(Math.abs(await plotted('lift')));

    const obstacles = [4, 12].map((x) => ({ circle: [x, 4], radius: 1 }));
    const discs = [4, 12].map((x, k) => ({ x, y: 5.5, mass: 1 + 2 * k }));
    const resting = {
      box: { width: 16, height: 16 },
      gravity: [0, -1],
      restitution: 0,
      dt: 0.01,
      obstacles,
      discs,
    };
    await user.follow(sceneLink(resting, '&backend=cpu&step=400'));
    expect([await plotted('forceY1'), await plotted('forceY2')]).toEqual(
      [-1, -3].map((weight) => expect.closeTo(weight, 1)),
    );

    await user.follow('#preset=brownian&count=60&backend=cpu&step=1500');
    const twin = await createSimulation(presets.brownian({ count: 60 }), { backend: 'reference' });
    const from = await twin.read();
    await twin.step(1500);
    const { x, y } = await twin.read({ unwrap: true });
    const small = Array.from(x, (_, i) => (x[i] - from.x[i]) ** 2 + (y[i] - from.y[i]) ** 2).slice(1);
    const expected = Number((small.reduce((sum, square) => sum + square) / small.length).toPrecision(3));
    expect(await plotted('smallMsd')).toBe(expected);
    // Another method goes on from a snapshot, which must keep the start and the laps.
    await user.field('method').selectOption('Brute force');
    await until(() => user.address).toContain('methods=brute');
    await user.reaches('paused');
    expect(await plotted('smallMsd')).toBe(expected);

    await user.follow('#preset=crystal&count=200&backend=cpu&paused=1');
    const crystal = await createSimulation(presets.crystal({ count: 200 }), { backend: 'reference' });
    expect(await plotted('globalOrder')).toBe(Number((await crystal.bondOrder()).global.toPrecision(3)));
  });

  it('answers while brute force is in a step that takes very long', { tags: 'soak' }, async () => {
    const user = await visit.again('#preset=gas&count=200000&methods=brute&backend=cpu&paused=1');
    await user.play();
    await user.reaches('running');
    await user.press('Billiards');
    await until(() => user.value('count')).toBe('16');
  });

  it('passes axe in every view and panel, and shows the focus on an accent button', async () => {
    const user = await visit.again(quarters);
    await user.page.evaluate(axe.source);
    const faultsIn = (part) =>
      user.page.evaluate(async (part) => {
        const { violations } = await window.axe.run(part, { resultTypes: ['violations'] });
        return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
      }, part);

    await user.page.locator('#save').press('Tab');
    const ring = await user.page.$eval(':focus-visible', (button) => {
      const { outlineColor, backgroundColor, boxShadow } = getComputedStyle(button);
      return [button.id, outlineColor === backgroundColor, boxShadow === 'none'];
    });
    expect(ring).toEqual(['copy-link', false, false]);

    await user.drop(['two.csv', 'x,y\n1,1\n3,3\n']);
    await user.page.waitForSelector('#file-panel');
    expect(await faultsIn('html')).toEqual([]);
    for (const [button, panel] of [
      ['Edit as JSON', '#editor'],
      ['Gallery', '#gallery'],
    ]) {
      await user.press(button);
      expect(await faultsIn(panel)).toEqual([]);
      await user.page.keyboard.press('Escape');
    }
    await user.follow('#view=learn&count=9&paused=1');
    expect(await faultsIn('#learn')).toEqual([]);
    await user.page.locator('nav [data-view=compare]').click();
    expect(await faultsIn('#compare')).toEqual([]);
  });
});
