// One model of the run behind address, history, storage, Reset and Undo, under any order of a visitor's acts.
import { describe, expect, it, vi } from 'vitest';
import { writeLink } from '../../src/demo/link/link.js';
import { pour } from '../../src/demo/tools/brushes.js';
import { Tab, useStillClock } from './tab.js';
import { ACTS, RECIPES, START, actAtRandom, choose, poured } from './visitor.js';

useStillClock();

describe("a visitor's run", () => {
  it('is never lost or changed, whatever the visitor does in whatever order', () => actAtRandom(1, 15));

  it("leaves a link's course at the first change, and Back returns to it", async () => {
    const acts = [[{ step: 30, set: { gravity: [0, -0.5] } }]];
    const tab = await Tab.open(await writeLink({ recipe: { preset: 'gas', options: { count: 12 } }, acts }));
    await ACTS.setGravity(tab, 1);
    await tab.step(20);
    expect((await tab.state()).gravity).toEqual([0, -0.1]);
    await tab.go(-1);
    await tab.step(40);
    expect((await tab.state()).gravity).toEqual([0, -0.5]);
  });

  it("shares the sender's step and hash during a replay", async () => {
    const tab = await Tab.open(START);
    const link = { step: 1e9, hash: '0123456789abcdef' };
    await tab.player.start(tab.player.plan, { link });
    await tab.player.tick();
    expect(await tab.player.share()).toMatchObject(link);
  });

  it('is paused still when Back returns to it from one that runs', async () => {
    const tab = await Tab.open(START);
    await tab.player.replace({ ...tab.player.plan, recipe: RECIPES[0] }, { link: { paused: false } });
    await tab.go(-1);
    expect(tab.player.state).toBe('paused');
  });

  it('stays paused where Pause was pressed while it loaded', async () => {
    const { player } = await Tab.open(START);
    const started = player.replace(player.plan, { link: { paused: false } });
    player.toggle();
    await started;
    await player.tick();
    expect([player.state, player.run.settings.step]).toEqual(['paused', 0]);
  });

  it('is kept in the storage once it outgrows a link, and says so where that lacks it', async () => {
    const tab = await Tab.open(START);
    const place = (k) => ({ at: [Math.sin(k), Math.cos(k)], radius: 1, strength: 0 });
    const acts = [Array.from({ length: 2500 }, (_, k) => ({ step: 0, set: { forces: [place(k)] } }))];
    await tab.player.replace({ ...tab.player.plan, acts });
    await tab.step(3);
    await ACTS.copyAddress(tab);
    expect(tab.address).toMatch(/^#stored=\w+$/);

    const stranger = new Tab(START);
    await stranger.load();
    stranger.entries.push({ hash: tab.address, state: null });
    await stranger.go(1);
    expect(stranger.notices).toEqual([
      ['error', expect.stringContaining("browser's storage does not have it")],
    ]);
  });

  it("is replayed after a reload where the stored snapshot is an earlier release's", async () => {
    const tab = await Tab.open(START);
    await ACTS.wait(tab);
    await tab.step(3);
    await vi.waitUntil(() => tab.stored.size > 0);
    for (const snapshot of tab.stored.values()) Object.assign(snapshot, { stamp: undefined, initial: {} });
    await ACTS.reload(tab);
    expect(tab.run.initial.count).toBe(12);
  });

  it('stays in the storage while it is open, however many runs another tab stores', async () => {
    const tab = await Tab.open(START);
    await choose(tab, 3);
    await ACTS.setGravity(tab, 2);
    await tab.runHistory.write();
    const other = await Tab.open(tab.address, tab.stored);
    for (let k = 0; k < 25; k++) {
      await ACTS.setGravity(other, k + 1);
      await other.player.restart();
      await other.runHistory.write();
    }
    await ACTS.reload(tab);
    await ACTS.copyAddress(tab);
    expect(tab.notices).toEqual([]);
  });

  it('keeps its place and takes strokes during the replay after a reload, in spite of Pause', async () => {
    const tab = await Tab.open(`${START}&packing=0.05`);
    await tab.player.start(tab.player.plan, { link: { step: 300, paused: false }, isOwn: true });
    await tab.player.tick();
    tab.player.toggle();
    expect([tab.player.state, tab.player.link.step]).toEqual(['replaying', 300]);
    await tab.stroke(pour, [3, 3]);
    expect([tab.player.state, ...poured(tab).map(({ step }) => step)]).toEqual(['paused', 300]);
  });

  it.each(['toggle', 'stopReplay'])(
    "returns to the end of a link's replay that %s has ended",
    async (stop) => {
      const tab = await Tab.open(START);
      await tab.player.start(tab.player.plan, { link: { step: 300 } });
      await tab.player.tick();
      tab.player[stop]();
      await tab.settle();
      expect([tab.player.state, tab.run.settings.step < 300]).toEqual(['paused', true]);
      await tab.player.undo();
      await tab.settle();
      expect(tab.run.settings.step).toBe(300);
    },
  );

  it('warns once where the browser will not store it, and keeps only so many runs', async () => {
    const tab = await Tab.open(START);
    for (let k = 0; k < 40; k++) {
      await choose(tab, 3);
      await tab.runHistory.write();
    }
    expect([tab.stored.size, tab.notes.size]).toEqual([2 * 20 + 1, 30 + 3]); // and what names the tab and its runs
    tab.stored.set = () => {
      throw new Error('Full.');
    };
    await tab.runHistory.write();
    await tab.runHistory.write();
    expect(tab.notices).toEqual([['link', 'at risk']]);
  });
});
