import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { RULES } from '../../src/index.js';
import { commandHash, until, useBrowser, withoutWebGpu } from './browser.js';

const visit = useBrowser();

/** The words that a shell makes of a command line. */
const wordsOf = (line) =>
  execFileSync('sh', ['-c', `printf '%s\\n' ${line}`], { encoding: 'utf8' })
    .trim()
    .split('\n');

describe('a link in the page', () => {
  it("ends on the command's hash", async () => {
    const user = await visit('#preset=gas&count=500&seed=3&step=120&backend=cpu');
    await user.reaches('paused');
    expect(await user.step()).toBe(120);
    expect(await user.value('hash')).toBe(
      await commandHash('gas --count 500 --seed 3 --steps 120 --backend cpu'.split(' ')),
    );
  });

  it('replays pointer strokes and live changes, as does the copied command', async () => {
    const user = await visit('#preset=piston&count=200&spread=0.3&backend=cpu');
    const { mouse } = user.page;
    const moveOn = async () => until(() => user.step()).toBeGreaterThan(await user.step());
    await user.reaches('running');
    await mouse.move(...(await user.point(-40, 0)));
    await mouse.down();
    await moveOn();
    await mouse.move(...(await user.point(-10, 30)));
    await moveOn();
    await mouse.up();
    await user.type('gravity y', '-0.05');
    await moveOn();
    await user.pause();
    const hash = await user.value('hash');
    const link = await user.copied(() => user.press('Copy link'));
    const command = await user.copied(() => user.save('Copy the command line'));
    expect(link).toMatch(new RegExp(`rules=${RULES}&step=${await user.step()}&.*scene=`));
    expect(command).toMatch(/--set 'events=.*"strength".*"gravity"/);
    expect(await commandHash(wordsOf(command).slice(2))).toBe(hash);

    const friend = await visit(link);
    await friend.reaches('paused');
    expect(await friend.value('hash')).toBe(hash);
    expect(await friend.notices()).toContain("the sender's hash");
  });

  it.each([1, 2])('of format %s replays to its hash', async (format) => {
    const link = readFileSync(
      new URL(`../fixtures/format-${format}/link.txt`, import.meta.url),
      'utf8',
    ).trim();
    const user = await visit(link);
    await user.reaches('paused');
    expect([await user.value('count'), await user.step()]).toEqual(['24', 150]);
    expect(await user.notices()).toContain("the sender's hash");
  });

  it('is read after a question mark too, and says which of its keys it cannot use', async () => {
    const user = await visit('?preset=gas&count=12&backend=cpu&paused=1&hash=0123456789abcdef');
    await user.reaches('paused');
    expect(await user.value('count')).toBe('12');
    expect(await user.notices()).toContain('a hash but no step');
    await user.page.evaluate(() => (location.hash = '#view=learn&count=9&packing=0.6&paused=1'));
    await until(() => user.notices()).toContain("the link's packing is not used");
  });

  it('warns of other rules and of another hash', async () => {
    const user = await visit(`#preset=gas&count=50&backend=cpu&rules=${RULES + 1}&step=5`);
    await user.reaches('paused');
    expect(await user.notices()).toContain('its future will differ');
    await user.page.evaluate(
      () => (location.hash = 'preset=gas&count=50&backend=cpu&step=5&hash=0123456789abcdef'),
    );
    await until(() => user.notices()).toContain('but the link expects 0123456789abcdef');
  });

  it('that is broken gives a message as text, over a page that works', async () => {
    const address = `#preset=${encodeURIComponent('<img src=x onerror=alert(1)>')}`;
    const user = await visit(address, {
      reducedMotion: 'reduce',
      before: withoutWebGpu,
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

  it('with an endless replay can be stopped', async () => {
    const user = await visit('#preset=gas&count=50&backend=cpu&step=1e15');
    await user.reaches('replaying');
    await user.pause();
    expect(await user.step()).toBeLessThan(1e15);
  });
});
