// Which plots and theories a run gets, and which warnings its live settings lead to.
import { describe, expect, it } from 'vitest';
import { sceneOf } from '../../src/demo/link/recipe.js';
import { cureFor, endlessFall } from '../../src/demo/play/advice.js';
import { drive } from '../../src/demo/play/controls.js';
import { wallOfKind } from '../../src/demo/play/walls.js';
import { plotsFor } from '../../src/demo/plots/plots.js';
import { canSettle, isPlainFluid, obstacleGroups } from '../../src/demo/plots/traits.js';
import { sceneLink } from './scenes.js';
import { Tab, useStillClock } from './tab.js';

useStillClock();

/** With the preset's scene, but not its name. */
const openNameless = (preset, more = {}) =>
  Tab.open(sceneLink({ ...sceneOf({ preset, options: { count: 200 } }), ...more }));
const plotsOf = ({ run }) => [...plotsFor(run).keys()];
const pegs = (length) => Array.from({ length }, (_, k) => ({ circle: [2 + 2 * k, 3], radius: 0.5 }));

describe('the plots', () => {
  it.each([
    ['gas', 'speeds', true, true],
    ['mixing', 'mixing', true, true],
    ['brownian', 'displacement', true, false],
    ['cooling', 'speeds', false, false],
    ['crystal', 'order', false, false],
    ['shock-tube', 'length', true, false],
    ['heat-flow', 'heat', false, false],
    ['couette', 'shear', false, false],
    ['effusion', 'effusion', false, false],
    ['wind-tunnel', 'drag', false, false],
    ['galton', 'length', false, false],
    ['heap', 'length', false, false],
  ])(
    'of the scene of %s begin with %s; Maxwell holds: %s; the fluid: %s',
    async (preset, first, maxwell, fluid) => {
      const tab = await openNameless(preset);
      const settles = canSettle(tab.run);
      expect([plotsOf(tab)[0], settles, settles && isPlainFluid(tab.run)]).toEqual([first, maxwell, fluid]);
    },
  );

  it('have the force on each obstacle once something flows past, and on the last of many', async () => {
    const tab = await openNameless('mixing', { obstacles: pegs(2) });
    expect(obstacleGroups(tab.run)).toEqual([]);
    tab.player.edits.set({ gravity: [0, -1] });
    await tab.settle();
    expect(obstacleGroups(tab.run)).toEqual([[0], [1]]);
    expect(plotsOf(tab).join()).toMatch(/^mixing,force x.*force y.*height$/);
    tab.player.edits.set({ obstacles: pegs(10) });
    await tab.settle();
    expect(obstacleGroups(tab.run)).toEqual([[0, 1, 2], [3], [4], [5], [6], [7], [8], [9]]);
  });
});

describe('a live setting', () => {
  it('of gravity in a periodic gas is offered a floor, on which the gas settles', async () => {
    const tab = await Tab.open('#preset=gas&count=100');
    expect(endlessFall(tab.run.settings)).toBeUndefined();
    drive(tab.player, () => ({ gravity: [0, -9.81] }));
    await tab.step(50);
    const cure = cureFor(endlessFall(tab.run.settings), tab.run.recipe);
    await tab.player.restart((recipe) => ({ recipe: cure.restart(recipe) }));
    await tab.step(600);
    const { settings, measurement } = tab.run;
    expect([settings.box.x, settings.box.y, settings.gravity[1]]).toEqual(['periodic', 'wall', -9.81]);
    expect([endlessFall(settings), measurement.warnings]).toEqual([undefined, []]);
  });

  it.each(['gas', 'mixing', 'pile', 'heap'])('leads to no warning in %s', async (preset) => {
    const tab = await Tab.open(`#preset=${preset}&count=60`);
    const hasFloor = tab.run.settings.box.y === 'wall';
    const changes = [
      () => ({ gravity: [0, -9.81] }),
      () => ({ restitution: 0.2 }),
      () => ({ walls: hasFloor ? { bottom: wallOfKind('shaking', 'bottom', tab.run) } : {} }),
      () => ({ gravity: [100, 0], restitution: 1 }),
    ];
    for (const change of changes) {
      drive(tab.player, change);
      await tab.step(200);
      expect([tab.run.measurement.warnings, tab.notices]).toEqual([[], []]);
    }
  });
});
