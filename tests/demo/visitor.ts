// All that a visitor can do to a run, each with what the visitor expects of it.
import fc from 'fast-check';
import { expect, vi } from 'vitest';
import { readFile } from '../../src/demo/files/reading.js';
import { forRestart, withActs, withChange, withFriction, withOptions } from '../../src/demo/link/acts.js';
import { writeLink } from '../../src/demo/link/link.js';
import { sceneOf, toJson } from '../../src/demo/link/recipe.js';
import { savedScene } from '../../src/demo/link/scene-file.js';
import { drive, setOption } from '../../src/demo/play/controls.js';
import { recipeOf, textOf } from '../../src/demo/play/scene-text.js';
import { EMPTY_BOX } from '../../src/demo/play/scenes.js';
import { wallOfKind } from '../../src/demo/play/walls.js';
import { erase, pour } from '../../src/demo/tools/brushes.js';
import { chain } from '../../src/demo/tools/chain.js';
import { move } from '../../src/demo/tools/move.js';
import { emitter, peg, sink, wall } from '../../src/demo/tools/place.js';
import { push } from '../../src/demo/tools/push.js';
import { createSimulation, presets } from '../../src/index.js';
import { Tab } from './tab.js';

export const START = '#preset=gas&count=12';
const SCENE = {
  box: { width: 9, height: 9 },
  fill: [{ count: 8 }],
  events: [{ step: 7, set: { walls: { top: { temperature: 2 } } } }],
};
const checkpoint = await createSimulation(presets.gas({ count: 9 }), { backend: 'reference' }).then(
  async (simulation) => {
    await simulation.step(3);
    return simulation.save();
  },
);
export const RECIPES = [
  { preset: 'piston', options: { count: 12 } },
  { preset: 'gas', options: { count: 10, dt: 'auto' } },
  { options: {}, scene: SCENE, file: 'mine.json' },
  { options: {}, checkpoint, file: 'mine.jostle' },
  { options: {}, scene: { ...EMPTY_BOX, obstacles: [{ circle: [3, 3], radius: 1 }] } },
  { preset: 'hopper', options: { count: 10 } },
];

const TOOLS = [push, wall, pour, peg, erase, emitter, move, sink, chain];

/** With the nth tool, from a peg's middle. */
async function press(tab, n, moved = async () => {}) {
  const { drag, release } = tab.press(TOOLS[n % TOOLS.length], [3, 3]);
  await drag([4, 3.5], n).then(moved);
  await drag([4, 5], 2).then(moved);
  return release;
}

const stroke = async (tab, n, moved?) => (await press(tab, n, moved))();

const built = ({ obstacles, emitters, sinks }) => [obstacles, emitters, sinks].map(({ length }) => length);

/**
 * Does what may start another run. If it does, Undo and Back must each return to the run before, and Redo and Forward
 * to the one after. If it is refused, nothing may have changed.
 */
async function leave(tab, act) {
  const [before, at] = [await tab.state(), tab.at];
  await act();
  await tab.settle();
  const after = await tab.state();
  if (tab.at === at) {
    tab.notices.length = 0;
    expect(after).toEqual(before);
    return false;
  }
  // Back empties the stack of Undo, so it comes last.
  for (const [move, expected] of [
    [() => tab.player.undo(), before],
    [() => tab.player.redo(), after],
    [() => tab.go(-1), before],
    [() => tab.go(1), after],
  ]) {
    await move();
    await tab.settle();
    expect(await tab.state()).toEqual(expected);
  }
  return true;
}

/** The same for a change that keeps the walls, pegs, emitters and sinks. */
async function keep(tab, act) {
  const before = await tab.state();
  await leave(tab, act);
  expect(built(await tab.state())).toEqual(built(before));
}

export const poured = (tab) => tab.run.log.past.filter(({ add }) => add);

/** And for one that also keeps the discs that were poured. */
async function keepPoured(tab, act) {
  const before = poured(tab);
  await keep(tab, act);
  expect(poured(tab)).toEqual(before);
}

/** Back for -1, without waiting for the run to open. */
function turn(tab, delta) {
  tab.at += delta;
  void tab.runHistory.follow();
}

export const choose = (tab, n) =>
  tab.player.replace({ recipe: { ...RECIPES[n % RECIPES.length] }, acts: [], methods: ['grid'] });

async function expectAfresh(tab, restart) {
  const { gravity, restitution, obstacles, emitters, sinks } = await tab.state();
  await restart();
  await tab.settle();
  expect(await tab.state()).toMatchObject({
    gravity,
    ...{ restitution, obstacles, emitters, sinks },
    step: tab.run.recipe.checkpoint ? 3 : 0,
  });
  await tab.step(12);
  expect(tab.run.log.past.filter(({ set, add, remove }) => set.forces ?? add ?? remove)).toEqual([]);
}

/** A change may give the run other units, and so another hash. */
async function hashAfter(tab, change) {
  const twin = await createSimulation(await tab.run.lanes[0].simulation.save(), { backend: 'reference' });
  await twin.set(change);
  return (await twin.measure()).hash;
}

/** Each takes a small number, and checks what the visitor expects of it. */
export const ACTS = {
  async run(tab, n) {
    const { step } = await tab.state();
    await tab.step(n);
    expect((await tab.state()).step).toBe(step + n);
  },
  async wait(tab) {
    vi.advanceTimersByTime(6000);
    await tab.runHistory.write();
  },
  async setGravity(tab, n) {
    tab.player.edits.set({ gravity: [0, -n / 10] });
    await tab.step(20);
    expect((await tab.state()).gravity).toEqual([0, -n / 10]);
  },
  stroke,
  async reload(tab) {
    const before = await tab.state();
    await tab.reload();
    expect(await tab.state()).toEqual(before);
  },
  async reloadAtOnce(tab, n) {
    const before = await tab.state();
    const change = { restitution: 1 - n / 10 };
    const hash = await hashAfter(tab, change);
    tab.player.edits.set(change);
    await tab.reload();
    expect(await tab.state()).toEqual({ ...before, ...change, hash });
  },
  async reloadInStroke(tab, n) {
    await press(tab, TOOLS.length * n);
    const before = await tab.state();
    const hash = await hashAfter(tab, { forces: [] });
    await tab.reload();
    expect([await tab.state(), tab.run.settings.forces]).toEqual([{ ...before, hash }, []]);
  },
  async undoAndRedo(tab, n) {
    let before = await tab.state();
    const acts = tab.player.plan.acts.length;
    // A wall is made only when the pointer lets go, so Undo returns to there.
    await stroke(tab, n, async () => {
      if (tab.player.plan.acts.length === acts) before = await tab.state();
    });
    if (tab.player.plan.acts.length === acts) return; // the tool found nothing to do
    await tab.step(n);
    const after = await tab.state();
    for (const [move, expected] of [
      ['undo', before],
      ['redo', after],
    ]) {
      await tab.player[move]();
      await tab.settle();
      expect(await tab.state()).toEqual(expected);
    }
  },
  async undo(tab) {
    const before = await tab.state();
    if (!tab.player.canUndo) return;
    await tab.inAHurry(() => void [tab.player.undo(), tab.player.redo()]);
    expect(await tab.state()).toEqual(before);
    await tab.player.undo();
    await tab.settle();
  },
  reset: (tab) =>
    expectAfresh(tab, () =>
      tab.run.log.isEmpty || tab.run.recipe.checkpoint
        ? tab.player.restart()
        : keep(tab, () => tab.player.restart()),
    ),
  async reseed(tab, seed) {
    if (tab.run.recipe.checkpoint) return;
    await keep(tab, () => tab.player.restart((recipe) => ({ recipe: withOptions(recipe, { seed }) })));
  },
  async resize(tab, n) {
    if (!tab.run.recipe.preset) return;
    const [key, value] = n % 2 ? ['count', 9 + 3 * n] : ['packing', n / 40];
    await keep(tab, () => setOption(tab.player, key, value));
    expect(await leave(tab, () => setOption(tab.player, key, value))).toBe(false);
  },
  async changeContacts(tab) {
    if (tab.run.recipe.checkpoint) return;
    const on = tab.run.settings.contact === 'hard';
    await keep(tab, () => tab.player.restart((recipe) => ({ recipe: withFriction(recipe, on) })));
  },
  async changeWall(tab, n) {
    if (tab.run.settings.box.x !== 'wall') return;
    const before = await tab.state();
    const walls = { left: wallOfKind(['shaking', 'open', 'solid'][n % 3], 'left', tab.run) };
    drive(tab.player, () => ({ walls }));
    await tab.step(n);
    if (tab.notices.splice(0).length > 0) return;
    await tab.player.undo();
    await tab.settle();
    expect(await tab.state()).toEqual(before);
  },
  changeSkin: (tab, n) =>
    tab.run.recipe.checkpoint ||
    keepPoured(tab, () =>
      tab.player.rerun((recipe) => ({ recipe: withChange(recipe, { neighbors: { skin: n / 10 } }) })),
    ),
  async sample(tab, n) {
    await keepPoured(tab, () =>
      tab.player.runWith({ methods: n % 2 ? ['stochastic'] : ['grid', 'stochastic'] }),
    );
    await keepPoured(tab, () => tab.player.runWith({ methods: ['grid'] }));
  },
  async editText(tab, n) {
    if (tab.run.recipe.checkpoint) return;
    const shown = textOf(sceneOf(forRestart(tab.player.plan).recipe));
    const text = toJson({ ...JSON.parse(shown), seed: 100 + n });
    await stroke(tab, 3);
    await ACTS.setGravity(tab, n);
    await keep(tab, () => tab.player.restart((recipe) => ({ recipe: recipeOf({ shown, text }, recipe) })));
    expect((await tab.state()).gravity).toEqual([0, -n / 10]);
  },
  async saveAndOpen(tab) {
    const shared = await tab.player.share();
    if (shared.recipe.checkpoint) return;
    const before = await tab.state();
    const link = await readFile(new File([toJson(savedScene(shared))], 'any name'));
    await tab.player.replace({ acts: [], ...link }, { link });
    await tab.settle();
    expect([await tab.state(), tab.notices.splice(0).map(([topic]) => topic)]).toEqual([before, ['same']]);
    expect(tab.player.plan.acts).toEqual(shared.acts);
  },
  async backAndForth(tab) {
    if (tab.at === 0) return;
    const before = await tab.state();
    await tab.inAHurry(async (moment) => {
      turn(tab, -1);
      await moment();
      turn(tab, 1);
    });
    await ACTS.wait(tab);
    expect(await tab.state()).toEqual(before);
    await ACTS.reload(tab);
  },
  async chooseAndReset(tab, n) {
    const before = await tab.state();
    await tab.inAHurry(() => void [choose(tab, n), tab.player.restart()]);
    await tab.go(-1);
    expect(await tab.state()).toEqual(before);
  },
  async buildInReplay(tab, n) {
    const before = await tab.state();
    await tab.inAHurry(async () => {
      void tab.player.runWith({ methods: ['brute'] });
      tab.player.toggle();
      tab.player.toggle();
      void tab.press(peg, [n, 2]).release();
      if (n % 2) void tab.player.runWith({ methods: ['grid'] });
    });
    const { step, obstacles } = await tab.state();
    expect([step, obstacles.length]).toEqual([before.step, before.obstacles.length + 1]);
  },
  async mistype(tab) {
    const before = await tab.state();
    tab.player.edits.set({ restitution: 2 });
    await tab.settle();
    await tab.player.restart(() => ({ recipe: { preset: 'gas', options: { packing: 30 } } }));
    expect(tab.notices.splice(0).map(([topic]) => topic)).toEqual(['error', 'error']);
    expect(await tab.state()).toEqual(before);
  },
  async changeMethod(tab, n) {
    const before = await tab.state();
    await tab.player.runWith({ methods: n % 2 ? ['brute'] : ['neighbors', 'grid'] });
    await tab.settle();
    expect(await tab.state()).toEqual(before);
  },
  choose: async (tab, n) => expect(await leave(tab, () => choose(tab, n))).toBe(true),
  async share(tab) {
    const [mark, state] = [await tab.player.share(), await tab.state()];
    const address = await writeLink(mark);
    if (mark.recipe.checkpoint) return expect(address).toBeUndefined();
    const friend = await Tab.open(address);
    expect([await friend.state(), friend.notices[0][0]]).toEqual([state, 'same']);
    await expectAfresh(friend, () => friend.player.restart());
    const twin = await createSimulation(sceneOf(withActs(mark.recipe, mark.acts)), {
      backend: 'reference',
      method: mark.methods[0],
    });
    await twin.step(mark.step);
    expect((await twin.measure()).hash).toBe(mark.hash);
  },
  async copyAddress(tab) {
    await tab.runHistory.write();
    expect(await (await Tab.open(tab.address, tab.stored)).state()).toEqual(await tab.state());
  },
};

/** Holds the page to its rule, that nothing is lost, under so many random sequences of acts. */
export function actAtRandom(seed, numRuns) {
  const act = fc.tuple(fc.constantFrom(...Object.keys(ACTS)), fc.integer({ min: 1, max: 8 }));
  return fc.assert(
    fc.asyncProperty(fc.array(act, { minLength: 6, maxLength: 16, size: 'max' }), async (acts) => {
      vi.clearAllTimers();
      const tab = await Tab.open(START);
      for (const [name, n] of acts) await ACTS[name](tab, n);
      expect(tab.notices).toEqual([]);
    }),
    { seed, numRuns },
  );
}
