// Links and stored runs as released builds of the page wrote them. Never change the files in fixtures/format-*.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { writeLink } from '../../src/demo/link/link.js';
import { sceneOf } from '../../src/demo/link/recipe.js';
import { Tab, useStillClock } from './tab.js';

useStillClock();

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8').trim();
const EARLIER = [['link', expect.stringContaining('earlier version')]];

/** A visitor has placed a peg at step 20, and set gravity at step 25. */
const BUILT = [
  { rules: 1, id: 'hpl5yqzfc0', count: 30, box: { width: 15, height: 15 }, peg: [7.5, 8.4] },
  { rules: 2, id: 'hpl5ytukao', count: 40, box: { width: 12, height: 6 }, peg: [6, 3.37] },
];

async function expectBuilt(tab, { rules, count, box, peg }) {
  const { plan } = tab.player;
  expect(tab.notices).toEqual(EARLIER);
  expect(await tab.state()).toMatchObject({ step: 31, gravity: [0, -0.25], obstacles: [{ circle: peg }] });
  expect(plan.acts.map(([{ step }]) => step)).toEqual([20, 25]);
  expect([tab.run.initial.count, sceneOf(plan.recipe).version]).toEqual([count, rules]);
  expect(tab.run.settings.box).toMatchObject(box);
}

describe('a link of an earlier release', () => {
  it.each([1, 2])('with a scene of version %s replays to its step, with all its events', async (version) => {
    const tab = await Tab.open(fixture(`format-${version}/link.txt`));
    const { recipe, acts } = tab.player.plan;
    expect(tab.notices).toEqual(EARLIER);
    expect([tab.run.initial.count, (await tab.state()).step]).toEqual([24, 150]);
    expect(sceneOf(recipe).version).toBe(version);
    expect(acts.flat().length + (recipe.scene.events?.length ?? 0)).toBe(3);
  });

  it.each(BUILT)('with a preset of rules $rules has what was built, in its place', async (built) => {
    await expectBuilt(await Tab.open(fixture(`format-3/link-rules-${built.rules}.txt`)), built);
  });

  it("is shared again as a run of today's", async () => {
    const tab = await Tab.open(fixture('format-3/link-rules-2.txt'));
    const friend = await Tab.open(await writeLink(await tab.player.share()));
    expect([await friend.state(), friend.notices[0][0]]).toEqual([await tab.state(), 'same']);
  });
});

describe('a run that an earlier release has stored', () => {
  const revived = (_, value) => (value?.base64 ? new Uint8Array(Buffer.from(value.base64, 'base64')) : value);
  const storage = JSON.parse(fixture('format-3/storage.json'), revived);

  it.each(BUILT)('under rules $rules comes back after a reload', async (built) => {
    const tab = new Tab('');
    tab.notes = new Map(Object.entries(storage.sessionStorage));
    tab.entries[0].state = { id: built.id };
    await tab.load(true);
    await expectBuilt(tab, built);
  });

  it('from a checkpoint opens by its address', async () => {
    const tab = await Tab.open(storage.address, new Map(Object.entries(storage.indexedDB)));
    expect(tab.notices).toEqual(EARLIER);
    expect(await tab.state()).toMatchObject({ step: 47, restitution: 0.5 });
    expect([tab.run.initial.count, tab.player.plan.acts.length]).toEqual([51, 1]);
  });
});
