import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { RULES } from '../../src/index.js';
import { commandHash, until, useBrowser } from './browser.js';

const visit = useBrowser();

/** The words that a shell makes of a command line. */
const wordsOf = (line) =>
  execFileSync('sh', ['-c', `printf '%s\\n' ${line}`], { encoding: 'utf8' })
    .trim()
    .split('\n');

describe('a link in the page', () => {
  it('replays pointer strokes and live changes, as does the copied command', async () => {
    const user = await visit.again('#preset=piston&count=200&spread=0.3&backend=cpu&paused=1');
    const { mouse } = user.page;
    await user.play();
    await mouse.move(...(await user.point(-40, 0)));
    await mouse.down();
    await user.runOn();
    await mouse.move(...(await user.point(-10, 30)));
    await user.runOn();
    await mouse.up();
    await user.type('gravity y', '-0.05');
    await user.runOn();
    await user.pause();
    const hash = await user.value('hash');
    const link = await user.copied(() => user.press('Copy link'));
    const command = await user.copied(() => user.save('Copy the command line'));
    expect(link).toMatch(new RegExp(`rules=${RULES}&step=${await user.step()}&.*scene=`));
    expect(command).toMatch(/--set 'events=.*"strength".*"gravity"/);
    expect(await commandHash(wordsOf(command).slice(2))).toBe(hash);

    const friend = await visit.again(link);
    expect(await friend.value('hash')).toBe(hash);
    expect(await friend.text('[data-topic=same]')).toMatch(/^The same run.*the sender's hash.*fingerprint/);

    await friend.press('Reset');
    await until(() => friend.step()).toBe(0);
    await until(() => friend.address).toMatch(/gravity=0,-0.05(?!.*scene=)/);
  });

  it(
    'is read after a question mark too, and says which of its keys it cannot use',
    { tags: 'soak' },
    async () => {
      const user = await visit(
        '?preset=gas&count=12&backend=cpu&paused=1&hash=0123456789abcdef&rules=' + RULES,
      );
      await user.reaches('paused');
      expect(await user.value('count')).toBe('12');
      expect(await user.notices()).toContain('a hash but no step');
      await user.page.evaluate(() => (location.hash = '#view=learn&count=9&packing=0.6&paused=1'));
      await until(() => user.notices()).toContain("the link's packing is not used");
    },
  );

  it('warns of other rules and of another hash', async () => {
    const user = await visit.again(`#preset=gas&count=50&backend=cpu&rules=${RULES + 1}&step=5`);
    expect(await user.notices()).toContain('later version');
    await user.page.evaluate(
      (rules) =>
        (location.hash = `preset=gas&count=50&backend=cpu&step=5&hash=0123456789abcdef&rules=${rules}`),
      RULES,
    );
    expect(await user.text('#notices [role=alert]')).toMatch(
      /^This is not the sender's run.*expects 0123456789abcdef/,
    );
  });

  it('that is broken gives a message as text, over a page that works', { tags: 'soak' }, async () => {
    const address = `#preset=${encodeURIComponent('<img src=x onerror=alert(1)>')}&count=9`;
    const user = await visit(address, {
      reducedMotion: 'reduce',
    });
    await user.reaches('paused');
    expect(await user.page.getByRole('alert').textContent()).toContain('not "<img src=x onerror=alert(1)>"');
    expect(await user.page.locator('#notices img').count()).toBe(0);
    expect(user.address).toBe(address);

    for (const [hostile, cause] of [
      ['preset=billiards&count=16000000', 'holds at most 4,194,304'],
      [
        'scene={"box":{"width":9e3,"height":9e3},"fill":[{"count":8e6},{"count":8e6}]}',
        '16,000,000 discs are too many',
      ],
      ['preset=gas&packing=7', 'packing must be'],
      ['preset=gas&scene={"events":7}', 'events must be a list'],
      ['view=learn&count=1000000', 'Learn takes at most 2,000'],
    ]) {
      await user.page.evaluate((hash) => (location.hash = hash), hostile);
      await until(() => user.notices()).toContain(cause);
      await user.reaches('paused');
    }
  });

  it(
    "with an endless replay is shared with the sender's step, and can be stopped",
    { tags: 'soak' },
    async () => {
      const user = await visit.again('#preset=gas&count=5&backend=cpu&paused=1');
      await user.page.evaluate(() => (location.hash = 'preset=gas&count=50&backend=cpu&step=1e15'));
      await user.reaches('replaying');
      expect(await user.copied(() => user.press('Copy link'))).toContain(`step=${1e15}`);
      await user.pause();
      expect(await user.step()).toBeLessThan(1e15);
      await user.press('Undo');
      await user.reaches('replaying');
      await user.press('Stop here');
      await user.reaches('paused');
    },
  );
});

describe('the run in the page', () => {
  it('goes on after a reload where it was, with its settings and without the stroke that was under way', async () => {
    const user = await visit.again('#preset=gas&count=100&backend=cpu&paused=1');
    await user.play();
    await user.runOn(20);
    await user.type('gravity y', '-0.5');
    await user.page.mouse.move(...(await user.point()));
    await user.page.mouse.down();
    await user.runOn();
    const step = await user.step();
    await user.reload('running');
    await user.page.mouse.up();
    await until(() => user.field('gravity y').inputValue()).toBe('-0.5');
    await user.type('gravity y', '0.1');
    await user.pause();
    expect(await user.step()).toBeGreaterThanOrEqual(step);
    const saved = await user.downloaded(() => user.save('Scene'));
    const { events } = JSON.parse(saved.buffer);
    expect(events.map(({ set }) => set.gravity?.[1] ?? set.forces.length)).toEqual([-0.5, 1, 0, 0.1]);

    await user.type('seed', '4');
    await until(() => user.address).toMatch(/gravity=0,0.1&dt=auto&seed=4/);

    // The same holds for the run from its file.
    await user.field('method').selectOption('Stochastic');
    await until(() => user.address).toContain('methods=stochastic');
    await user.drop(['renamed.json', String(saved.buffer)]);
    await until(() => user.notices()).toMatch(/^The same run/);
    expect([await user.chosen('method'), await user.step()]).toEqual([
      'Grid',
      JSON.parse(saved.buffer).saved.step,
    ]);
    await user.press('Reset');
    await until(() => user.address).toMatch(/^#dt=auto&gravity=0,0.1(?!.*acts=)/);
  });

  it(
    'keeps a change that reaches the address while a slow reload is under way',
    { tags: 'soak' },
    async () => {
      const user = await visit('#preset=gas&count=20&backend=cpu&paused=1');
      await user.reaches('paused');
      const delayed = (route) => setTimeout(() => route.continue(), 1000);
      await user.page.route('**/some/where/', delayed, { times: 1 });
      await user.type('gravity y', '-0.5');
      await user.reload();
      expect(await user.field('gravity y').inputValue()).toBe('-0.5');
    },
  );

  it('comes back with Back after another preset, a file and another view, and with Undo after a change', async () => {
    const user = await visit.again('#preset=gas&count=20&backend=cpu&step=15');
    await user.type('restitution', '0.5');
    await user.press('Single step');
    await until(() => user.step()).toBe(16);
    const before = await user.where();
    await user.press('Billiards');
    await until(() => user.text('#title')).toBe('Billiards');
    await user.drop(['two.csv', 'x,y\n1,1\n3,3\n']);
    await until(() => user.text('#title')).toBe('two.csv');
    await user.page.locator('nav [data-view=compare]').click();
    for (const title of ['two.csv', 'Billiards', 'Gas']) {
      await user.page.goBack();
      await until(() => user.view.locator('h2').first().textContent()).toBe(title);
    }
    await until(() => user.where()).toEqual(before);

    await user.page.keyboard.press('Control+z');
    await until(() => user.field('restitution').inputValue()).toBe('1');
    await until(() => user.step()).toBe(15);
    await user.press('Redo');
    await until(() => user.where()).toEqual(before);
  });
});

describe('the sandbox', () => {
  it('takes a wall and a peg from the keyboard alone, which Reset keeps and Undo takes back', async () => {
    const user = await visit.again('#scene={"box":{"width":40,"height":40}}&backend=cpu&paused=1');
    const { keyboard } = user.page;
    await user.view.locator('.viewport').first().focus();
    await keyboard.press('1');
    await keyboard.down('Enter');
    for (let k = 0; k < 4; k++) await keyboard.press('ArrowRight');
    await keyboard.up('Enter');
    for (const key of ['2', 'ArrowUp', 'Enter', 'ArrowUp', 'Enter']) await keyboard.press(key);
    await until(() => user.built()).toEqual(['segment', 'circle', 'circle']);
    await keyboard.press('Control+z');
    await keyboard.press('r');
    await until(() => user.address).not.toContain('acts=');
    expect(await user.built()).toEqual(['segment', 'circle']);
  });

  it('outlasts Back and Forward in quick succession, another count and another method', async () => {
    const user = await visit.again('#preset=gas&count=20&backend=cpu&paused=1');
    await user.press('Empty box');
    await until(() => user.text('#title')).toBe('Sandbox');
    await user.pause();
    await user.drag([-90, 0], [90, 0]);
    await until(() => user.address).toContain('acts=1');
    // Forward comes while the run before is being opened.
    await user.page.evaluate(async () => {
      history.back();
      while (document.querySelector('#play').dataset.state !== 'loading')
        await new Promise(requestAnimationFrame);
      history.forward();
    });
    await user.reaches('paused');
    await until(() => user.text('#title')).toBe('Sandbox');
    expect(await user.built()).toEqual(['segment']);

    await user.follow('#preset=mixing&count=1000&backend=cpu&paused=1');
    await user.drag([-90, 0], [90, 0]);
    await until(() => user.address).toContain('acts=1');
    await user.press('1,000');
    await user.type('count', '100');
    await until(() => user.value('count')).toBe('100');
    await user.press('Pour');
    await user.drag([0, -80], [40, -80]);
    await until(() => user.value('count')).not.toBe('100');
    await user.field('method').selectOption('Stochastic');
    await until(() => user.address).toContain('methods=stochastic');
    await user.reaches('paused');
    expect([await user.built(), Number(await user.value('count')) > 100]).toEqual([['segment'], true]);
    for (let k = 0; k < 3; k++) await user.page.keyboard.press('Control+z');
    await until(() => user.value('count')).toBe('1,000');
    expect(await user.built()).toEqual(['segment']);
  });
});
