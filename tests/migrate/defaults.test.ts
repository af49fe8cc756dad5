// A scene of an earlier release takes today's defaults, and its run names those that differ.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { migrateRecipe } from '../../src/migrate/link.js';
import { createSimulation, presets } from '../../src/node.js';
import { open } from '../support/simulations.js';

const LISTED = { version: 2, box: { width: 20, height: 20 }, discs: [{ x: 5, y: 5, vx: 1 }], dt: 0.01 };
const SAND = { region: [0, 0, 5, 5], rate: 1, radius: 0.005 };
const NAMES = /dt|contactTime|stochastic\.\w+|[\w.[\]]+\.temperature|a fill/g;

async function warningsOf(source, options) {
  const { warnings } = await (await open(source, options)).measure();
  return warnings.filter(({ code }) => code === 'changed-defaults');
}

const namedIn = async (source, options) =>
  (await warningsOf(source, options)).flatMap(({ message }) => message.match(NAMES));

test.each([
  [{}, []],
  [{ dt: 'auto' }, []],
  [{ dt: undefined }, ['dt']],
  [{ dt: undefined, version: 1 }, ['dt']],
  [{ dt: undefined, version: undefined, rules: 2 }, ['dt']],
  [{ dt: undefined, version: undefined }, []],
  [{ dt: undefined, version: 3 }, []],
  [{ friction: 0.5 }, []],
  [{ friction: 0.5, dt: undefined }, ['dt', 'contactTime']],
  [{ friction: 0.5, dt: 'auto' }, ['contactTime']],
  [{ contactTime: 0.1, dt: undefined }, []],
  [{ fill: [{ count: 0, radius: 0.005 }] }, []],
  [{ fill: [{ count: 3 }] }, ['a fill']],
  [{ fill: [{ count: 3 }, { count: 3, radius: 0.005 }] }, ['fill[1].temperature', 'a fill']],
  [{ emitters: [{ ...SAND, radius: 0.5 }] }, []],
  [{ emitters: [{ ...SAND, temperature: 0.001 }] }, []],
  [{ emitters: [SAND] }, ['emitters[0].temperature']],
  [{ walls: { top: { inflow: { density: 0.1, radius: 0.005 } } } }, ['walls.top.inflow.temperature']],
  [{ events: [{ step: 9, set: { emitters: [SAND] } }] }, ['events[0].set.emitters[0].temperature']],
])('with %j it names %j', async (keys, names) => {
  expect(await namedIn({ ...LISTED, ...keys })).toEqual(names);
});

const THIN = { ...LISTED, box: { width: 400, height: 400 }, fill: [{ count: 2000 }] };
const DENSE = { ...LISTED, box: { width: 50, height: 50 }, fill: [{ count: 1500 }] };

// The cells are those that 883be10 chose.
test.each([
  ['a thin gas', THIN, undefined, 9.43],
  ['a thin gas of version 1', { ...THIN, version: 1 }, { coefficient: 7.5 }, 4],
  ['a thin gas of rules 1', { ...THIN, rules: 1 }, { coefficient: 'kinetic' }, 4],
  ['a thin gas with a coefficient', THIN, { coefficient: 2 }, 13.8],
  ['a thin gas with "kinetic"', THIN, { coefficient: 'kinetic' }, 13.8],
  ['a thin gas with a cell', THIN, { cellSize: 9 }, 9],
  ['a dense gas with "kinetic"', DENSE, { coefficient: 'kinetic' }, 4],
  ['a dense gas with a coefficient', DENSE, { coefficient: 7.5 }, 4],
])('%s names its stochastic cell only if that has changed', async (_, keys, stochastic, cellSize) => {
  const scene = { ...keys, stochastic, method: 'stochastic' };
  const now = (await open(scene)).settings.stochastic.cellSize;
  const [{ message }] = await warningsOf(scene);
  expect(message.includes('stochastic.coefficient')).toBe(stochastic?.coefficient === undefined);
  const named = message
    .match(/cellSize is (\S+) mean diameters, not ([\d.]+)/)
    ?.slice(1)
    .map(Number);
  const brief = (value) => Number(value.toPrecision(3));
  expect(named).toEqual(brief(now) === cellSize ? undefined : [brief(now), cellSize]);
});

test('an exact method is not told of the stochastic defaults', async () => {
  expect(await namedIn(THIN)).toEqual(['a fill']);
});

test('there is one warning, and its fix changes nothing else', async () => {
  const scene = JSON.parse(readFileSync(new URL('../fixtures/format-3/jets.json', import.meta.url)));
  const warnings = await warningsOf(scene);
  expect(warnings).toMatchObject([{ key: 'version', message: expect.stringContaining('2 more') }]);
  const results = [];
  for (const source of [scene, { ...scene, ...warnings[0].fix }]) {
    const simulation = await open(source);
    await simulation.step(70);
    results.push(await simulation.measure());
  }
  expect([results[1].hash, results[1].warnings]).toEqual([results[0].hash, results[0].warnings.slice(1)]);
});

test.each([{ rules: 3 }, { rules: 2, version: 9 }])('%j, which no release took, is refused', async (keys) => {
  await expect(createSimulation({ ...LISTED, ...keys })).rejects.toMatchObject({ code: 'bad-input' });
});

const sceneOfLink = (preset, options, rules) => ({
  ...presets[preset](options),
  ...migrateRecipe({ preset, options }, rules).scene,
});

test("an old link's preset names the step that it no longer gives", async () => {
  expect(await namedIn(sceneOfLink('piston', { count: 30 }, 2))).toEqual(['dt', 'a fill']);
  expect(await namedIn(sceneOfLink('piston', { count: 30 }, 3))).toEqual([]);
});

test.each([
  [1, { width: 54, height: 27 }],
  [2, { width: 56, height: 28 }],
])('a crowded table of billiards keeps the box of rules %s', async (rules, box) => {
  const simulation = await open(sceneOfLink('billiards', { count: 300, packing: 0.75 }, rules));
  expect([simulation.count, simulation.settings.box]).toMatchObject([300, box]);
  expect((await simulation.pairs()).i).toHaveLength(0);
});
