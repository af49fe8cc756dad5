// What the releases have stored opens whole. Each file is held against what its own release read from it: see record.mjs.
// Never change the files in fixtures/format-*. tests/demo opens the links and the stored runs among them.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readCheckpoint } from '../../src/io/checkpoint.js';
import { unpackCheckpoint } from '../../src/migrate/container.js';
import { readSource } from '../../src/node.js';
import { open } from '../support/simulations.js';
import { methodOf, readingOf } from './reading.mjs';

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
const openFixture = (name) => open(readSource(fixture(name)).source, { method: methodOf(name) });

const READ = Object.fromEntries(
  ['format-1', 'format-2', 'format-3'].flatMap((folder) =>
    Object.entries(JSON.parse(fixture(`${folder}/read.json`))).map(([name, reading]) => [
      `${folder}/${name}`,
      reading,
    ]),
  ),
);
const [SCENES, CHECKPOINTS] = ['.json', '.jostle'].map((ending) =>
  Object.keys(READ).filter((name) => name.endsWith(ending)),
);

const largest = (values) => Math.max(0, ...Array.from(values, Math.abs));
const without = (object, keys) =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

/** For `toMatchObject`: every number may differ by this share of itself, or of the largest in its list. */
function near(value, share, size = Math.abs(value)) {
  if (typeof value === 'number') return size ? expect.closeTo(value, -Math.log10(2 * share * size)) : value;
  if (Array.isArray(value)) return value.map((item) => near(item, share, largest(value)));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, near(item, share)]));
}

/** A run that opens in other scales rounds each value once more. */
const ROUNDING = 1e-6;
/** The releases took the spring and the damping of continuous time, and today's are worked out for the step. */
const DISCRETE_SPRINGS = 0.02;

describe.each(CHECKPOINTS)('the checkpoint %s', (name) => {
  const [then, { header }] = [READ[name], unpackCheckpoint(fixture(name))];

  test('has every disc, force, setting, event and warning that its release read', async () => {
    const now = await readingOf(await openFixture(name));
    const { vx, vy, spin, ...others } = then.discs;
    expect(now.discs).toMatchObject(near(others, ROUNDING));
    // Speeds at rest are a few whole units, so they are held against a diameter in a step.
    const speed = (2 * then.settings.radii.smallest) / then.settings.dt;
    for (const [column, values] of Object.entries({ vx, vy, ...(spin && { spin }) }))
      expect(now.discs[column]).toEqual(values.map((value) => near(value, 1e-7, speed)));
    const { i, j, ...forces } = then.contacts ?? {};
    expect([now.contacts?.i, now.contacts?.j]).toEqual([i, j]);
    expect(now.contacts ?? {}).toMatchObject(near(forces, DISCRETE_SPRINGS));
    expect(now.settings).toMatchObject(near(without(then.settings, ['rules', 'dt']), ROUNDING));
    // The releases rounded a `dt` that was set during the run, and it now is as it was given.
    if (!then.settings.autoDt) expect(now.settings.dt).toBe(header.conditions.dt);
    expect(now.events).toMatchObject(then.events);
    expect(now.warnings).toEqual(expect.arrayContaining(then.warnings));
  });

  test("keeps its springs, its sources' counts and its walls' phases in a new checkpoint", async () => {
    const saved = await (await openFixture(name)).save();
    expect(unpackCheckpoint(saved).header.springs).toBe(header.springs);
    const { progress, clock } = readCheckpoint(saved);
    expect(progress).toEqual(header.progress);
    expect(clock.walls.map(({ phase }) => phase)).toEqual(header.clock.walls.map(({ phase }) => phase));
  });
});

test.each(['format-3/sand.jostle', 'format-3/sand-rules-1.jostle', 'format-3/grains.jostle'])(
  'the springs of %s turn its discs as they did',
  async (name) => {
    const { discs, settings, nextSpins } = READ[name];
    const simulation = await openFixture(name);
    await simulation.step(1);
    // What a disc's weight would do at its rim in the step.
    const unheld = (2 * largest(settings.gravity) * settings.dt) / largest(discs.radius);
    const { spin } = await simulation.read();
    const change = Math.max(unheld, largest(nextSpins.map((value, k) => value - discs.spin[k])));
    expect(largest(spin.map((value, k) => value - nextSpins[k])) / change).toBeLessThan(DISCRETE_SPRINGS);
  },
);

test.each([
  'format-1/pile.jostle',
  'format-2/pile.jostle',
  'format-3/sand.jostle',
  'format-3/sand-rules-1.jostle',
])('the pile of %s stays at rest', async (name) => {
  const { discs } = READ[name];
  const simulation = await openFixture(name);
  // In this time a free disc would fall two diameters.
  await simulation.advance(2);
  const { x, y } = await simulation.read();
  expect(largest(x.map((_, k) => Math.hypot(x[k] - discs.x[k], y[k] - discs.y[k])))).toBeLessThan(0.02);
});

test('an emitter goes on to its limit, and a pending edit comes at its time', async () => {
  const simulation = await openFixture('format-3/pour.jostle');
  await simulation.advance(1.99);
  expect((await simulation.read()).mass[0]).toBe(1);
  await simulation.advance(10);
  const { id, mass } = await simulation.read();
  expect([id.length, id.at(-1), mass[0]]).toEqual([23, 24, 20]);
});

test.each(['emitters', 'walls', 'events'])(
  'a checkpoint keeps the temperature of 1 that its %s took',
  async (key) => {
    const { settings, events } = await openFixture('format-3/jets.jostle');
    const source = {
      emitters: settings.emitters[0],
      walls: settings.walls.left.inflow,
      events: events[0].set.emitters[0],
    };
    expect(source[key].temperature).toBe(1);
  },
);

test('the time that advance had carried over counts', async () => {
  const { dt, carry } = READ['format-2/carry.jostle'].settings;
  expect(await (await openFixture('format-2/carry.jostle')).advance(1.01 * dt - carry)).toBe(1);
});

test.each(SCENES)(
  'the scene %s has the discs, the settings and the events that its release read',
  async (name) => {
    const [scene, then] = [JSON.parse(fixture(name)), READ[name]];
    const simulation = await openFixture(name);
    const now = await readingOf(simulation);
    const { id, type, radius, mass } = then.discs;
    expect(now.discs).toMatchObject(near({ id, type, radius, mass }, 1e-4));
    const listed = (discs) => Object.values(discs).map((column) => column.slice(0, scene.discs?.length ?? 0));
    expect(listed(now.discs).slice(0, listed(then.discs).length)).toEqual(near(listed(then.discs), 1e-5));
    const chosen = ['dt', 'autoDt', 'contactTime', 'neighbors', 'stochastic'];
    const given = without(then.settings, ['rules', 'radii', ...chosen]);
    expect(now.settings).toMatchObject(near(given, ROUNDING));
    if (typeof scene.dt === 'number') expect(now.settings.dt).toBe(scene.dt);
    expect(now.events).toEqual(then.events);
    await simulation.step(100);
    expect((await simulation.measure()).warnings.map(({ code }) => code)).not.toContain('skipped-edit');
  },
);
