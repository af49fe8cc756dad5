// The tools on the picture, on real runs with no browser.
import { describe, expect, it } from 'vitest';
import { withFriction } from '../../src/demo/link/acts.js';
import { sceneOf } from '../../src/demo/link/recipe.js';
import { EMPTY_BOX } from '../../src/demo/play/scenes.js';
import { kindOfWall, wallOfKind } from '../../src/demo/play/walls.js';
import { erase, pour } from '../../src/demo/tools/brushes.js';
import { chain } from '../../src/demo/tools/chain.js';
import { move } from '../../src/demo/tools/move.js';
import { emitter, peg, sink, wall } from '../../src/demo/tools/place.js';
import { distanceTo } from '../../src/demo/tools/things.js';
import { presets } from '../../src/index.js';
import { sceneLink } from './scenes.js';
import { Tab, useStillClock } from './tab.js';

useStillClock();

const SMOOTH_BOX = {
  ...sceneOf(withFriction({ options: {}, scene: EMPTY_BOX }, false)),
  box: { width: 64, height: 60 },
};
const open = (changes = {}, box = SMOOTH_BOX) => Tab.open(sceneLink({ ...box, ...changes }));
const discsOf = (tab) => tab.run.lanes[0].simulation.near([[0, 0]], Infinity);
const builtIn = (tab) => tab.run.settings.obstacles;

describe('the tools', () => {
  it('draw a chain that holds together as it falls over a peg, and comes back after a reload', async () => {
    const tab = await open({ obstacles: [{ circle: [30, 20], radius: 2 }] });
    await tab.stroke(chain, [20, 30], [40, 30]);
    await tab.advance(8);
    const before = await tab.state();
    await tab.reload();
    expect(await tab.state()).toEqual(before);
    const { x, y, bonds } = await tab.run.lanes[0].simulation.frame({});
    expect([x.length > 15, bonds.i.length, Math.max(...y) < 25]).toEqual([true, x.length - 1, true]);
    expect(Math.max(...bonds.i.map((i) => 10 * Math.hypot(x[i + 1] - x[i], y[i + 1] - y[i])))).toBeLessThan(
      14,
    );
  });

  it('refuse a chain with the stochastic method, whichever comes first, and lose nothing', async () => {
    const tab = await open();
    await tab.player.runWith({ methods: ['grid', 'stochastic'] });
    await tab.settle();
    await tab.stroke(chain, [20, 30], [40, 30]);
    expect(await discsOf(tab)).toEqual([]);
    await tab.player.runWith({ methods: ['grid'] });
    await tab.settle();
    await tab.stroke(chain, [20, 30], [40, 30]);
    const before = await tab.state();
    await tab.player.runWith({ methods: ['stochastic'] });
    await tab.settle();
    const refusal = ['error', expect.stringContaining('cannot follow a chain')];
    expect([await tab.state(), tab.notices]).toEqual([before, [refusal, refusal]]);
  });

  it('draw a straight wall from a wavering hand, keep its corners, and join its ends', async () => {
    const tab = await open();
    await tab.stroke(wall, [0.4, 40], [10, 30.2], [15, 24.9], [20, 20]);
    await tab.stroke(wall, [20.3, 19.6], [30, 20], [30, 10]);
    await tab.stroke(wall, [50, 50]);
    expect(builtIn(tab)).toEqual([
      { segment: [0, 40, 20, 20], radius: 0.4 },
      { polyline: [20, 20, 30, 20, 30, 10], radius: 0.4 },
    ]);
  });

  it('pour discs that overlap nothing, even in a corner and over a peg', async () => {
    const tab = await open();
    await tab.stroke(peg, [4, 4], [4, 5.5]);
    await tab.stroke(pour, [2, 2], ...Array(12).fill([2, 2]));
    const discs = await discsOf(tab);
    expect(discs.length).toBeGreaterThan(8);
    for (const { x, y, radius, id } of discs) {
      const gaps = discs
        .filter((other) => other.id !== id)
        .map((other) => Math.hypot(other.x - x, other.y - y) - other.radius);
      expect(Math.min(x, y, distanceTo(builtIn(tab)[0], [x, y]), ...gaps)).toBeGreaterThan(radius - 1e-4);
    }
  });

  it('keep their speeds and the pace while discs fall, so that the fall is seen to quicken', async () => {
    const tab = await open();
    await tab.stroke(pour, [30, 55]);
    const before = tab.run.report;
    await tab.advance(4);
    const { topSpeed, paceSpeed } = tab.run.report;
    expect([topSpeed > 2 * before.topSpeed, paceSpeed]).toEqual([true, before.paceSpeed]);
  });

  it('erase discs along the whole way, or else the things on it', async () => {
    const discs = [10, 20, 30, 50].map((x) => ({ x, y: 10 }));
    const obstacles = [15, 25, 40].map((x) => ({ circle: [x, 10], radius: 1 }));
    const tab = await open({ discs, obstacles, sinks: [{ region: [18, 9, 19, 11] }] });
    await tab.stroke(erase, [8, 10], [31, 10]);
    expect([(await discsOf(tab)).map(({ id }) => id), builtIn(tab)]).toEqual([[3], obstacles]);
    await tab.stroke(erase, [15, 10], [26, 10]);
    expect([builtIn(tab), tab.run.settings.sinks]).toEqual([obstacles.slice(2), []]);
  });

  it('erase in two methods side by side, which have lost different discs', async () => {
    const scene = { box: { width: 12, height: 12 }, walls: { right: { open: true } }, fill: [{ count: 40 }] };
    const tab = await Tab.open(sceneLink(scene, '&methods=grid,stochastic'));
    await tab.step(400);
    const before = await discsOf(tab);
    await tab.stroke(erase, [2, 2], [10, 2], [10, 10], [2, 10]);
    expect((await discsOf(tab)).length).toBeLessThan(before.length);
    const after = await tab.state();
    await tab.reload();
    expect([tab.notices, await tab.state()]).toEqual([[], after]);
  });

  it('aim an emitter, move it, and catch its discs in a sink', async () => {
    const tab = await open({ gravity: [0, 0] });
    await tab.stroke(emitter, [0, 10], [8, 10]);
    await tab.stroke(move, [2, 10], [2, 30]);
    await tab.stroke(sink, [10, 0], [10, 60]);
    await tab.advance(6);
    const { added, removed } = tab.run.measurement;
    expect(removed).toBeGreaterThan(added / 2);
    for (const { x, y } of await discsOf(tab)) expect([x < 10, y > 20]).toEqual([true, true]);
  });

  it('move a peg as a paddle, which hits a disc away and comes to rest under the pointer', async () => {
    const tab = await open({
      gravity: [0, 0],
      discs: [{ x: 14, y: 30 }],
      obstacles: [{ circle: [10, 30], radius: 2 }],
    });
    const { drag, release } = tab.press(move, [10, 30]);
    for (let k = 0; k < 20; k++) await drag([16, 30]).then(() => tab.advance(0.2));
    await release();
    expect(builtIn(tab)).toEqual([{ circle: [expect.closeTo(16, 0), 30], radius: 2 }]);
    expect((await discsOf(tab))[0].x).toBeGreaterThan(20);
  });

  it('leave no paddle moving after a reload in the middle of a drag', async () => {
    const tab = await open({ obstacles: [{ circle: [10, 30], radius: 2 }] });
    await tab.press(move, [10, 30]).drag([50, 30], 10);
    await tab.reload();
    expect([builtIn(tab)[0].circle[0] > 10, builtIn(tab)[0].velocity]).toEqual([true, undefined]);
  });

  it('leave Reset working after a peg has taken the room of the discs', async () => {
    const tab = await Tab.open('#preset=gas&count=12');
    await tab.stroke(peg, [3, 3], [3, 5.5]);
    const built = builtIn(tab);
    for (let k = 0; k < 2; k++) {
      await tab.step(5);
      await tab.player.restart();
      await tab.settle();
      expect([await tab.state(), tab.notices]).toMatchObject([{ step: 0, obstacles: built }, []]);
    }
  });

  it('make each kind of wall from any other, and Reset keeps it', async () => {
    const tab = await open();
    for (const kind of [
      'hot',
      'shaking',
      'wind',
      'solid',
      'shaking',
      'solid',
      'open',
      'hot',
      'open',
      'wind',
    ]) {
      tab.player.edits.set({ walls: { left: wallOfKind(kind, 'left', tab.run) } });
      await tab.step(1);
      expect(kindOfWall(tab.run.settings.walls.left)).toBe(kind);
    }
    await tab.player.restart();
    await tab.step(50);
    expect([tab.notices, (await discsOf(tab)).length > 0]).toEqual([[], true]);
  });

  it('pour grains from the top of the empty box that come to rest, with no warning on the way', async () => {
    const tab = await open({}, EMPTY_BOX);
    await tab.stroke(pour, [26, 44], [26, 44]);
    const warnings = [];
    for (let k = 0; k < 20; k++) {
      await tab.advance(0.8);
      warnings.push(...tab.run.measurement.warnings);
    }
    expect([warnings, Math.max(...(await discsOf(tab)).map(({ y }) => y)) < 4]).toEqual([[], true]);
  });

  it('take the grains away where an obstacle is put down, and so shoot none off', async () => {
    const discs = [10, 11.2, 12.4, 20].map((x) => ({ x, y: 10 }));
    const tab = await open({ discs, gravity: [0, 0] }, EMPTY_BOX);
    await tab.stroke(wall, [10.1, 5], [10.1, 15]);
    await tab.stroke(move, [10, 13], [15, 13], [20, 13]);
    await tab.step(20);
    expect((await discsOf(tab)).map(({ x }) => x)).toEqual([11.2, 12.4].map((x) => expect.closeTo(x, 3)));
    await tab.player.undo();
    await tab.settle();
    expect(await discsOf(tab)).toHaveLength(3);
  });

  it.each(Object.keys(presets))('all work in %s', async (preset) => {
    const tab = await Tab.open(`#preset=${preset}&count=40`);
    const { origin, width, height } = tab.run.settings.box;
    const at = (x, y) => [origin[0] + x * width, origin[1] + y * height];
    for (const tool of [wall, peg, move, pour, emitter, sink, erase]) {
      const { drag, release } = tab.press(tool, at(0.3, 0.8));
      await drag(at(0.4, 0.7), 2);
      await release();
    }
    const before = await tab.state();
    await tab.reload();
    // No emitter can stand beside a wall that the discs push.
    const hasPiston = Object.values(presets[preset]({ count: 40 }).walls ?? {}).some(
      ({ pressure }) => pressure,
    );
    const refusals = hasPiston ? [['error', expect.stringContaining('has a pressure')]] : [];
    expect([tab.notices, await tab.state()]).toEqual([refusals, before]);
  });
});
