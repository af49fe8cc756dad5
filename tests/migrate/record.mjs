// Has a release store runs in tests/fixtures, and notes in read.json what it reads from each scene and checkpoint there.
// With a built clone of the release: node tests/migrate/record.mjs CLONE format-3. A file that is there stays as it is.
import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { methodOf, readingOf, sourceOf } from './reading.mjs';

const steps = (count) => (simulation) => simulation.step(count);

const gas = { box: { width: 14, height: 14, x: 'periodic', y: 'periodic' }, fill: [{ count: 30 }] };
const pile = {
  box: { width: 5.3, height: 14 },
  gravity: [0, -1],
  restitution: 0.3,
  fill: [{ count: 30, radius: [0.4, 0.5] }],
};
/** Discs of one size, whose ids say which of a pair keeps the springs. They rest on a floor, a ramp and a pinned disc. */
const sand = {
  box: { width: 12, height: 12 },
  gravity: [0, -1],
  restitution: 0.3,
  friction: 0.8,
  rollingFriction: 0.3,
  obstacles: [{ polyline: [0, 3, 2, 1.5, 4, 1] }],
  discs: [{ x: 8, y: 0.5, pinned: true }],
  fill: [{ count: 30, region: [2, 3, 8, 12], temperature: 0.1 }],
};

/** By name: a scene, and what is done before the checkpoint. */
const RUNS = {
  'format-1': {
    stochastic: [{ version: 1, ...gas }, steps(50)],
    pile: [{ version: 1, ...pile }, steps(40_000)],
    // The wall stops at the tightest packing. The masses are rounded, and the temperature has no use.
    piston: [
      {
        version: 1,
        box: { width: 8, height: 4 },
        dt: 0.01,
        restitution: 0.5,
        temperature: 2,
        walls: { right: { velocity: -1 } },
        fill: [
          { count: 1, mass: 900_000 },
          { count: 5, mass: 1 },
          { count: 6, mass: 1.4 },
        ],
      },
      steps(700),
    ],
  },
  'format-2': {
    carry: [
      { version: 2, ...gas, dt: 0.05, events: [{ time: 9, set: { gravity: [0.5, 0] } }] },
      async (simulation) => {
        await simulation.step(10);
        await simulation.set({ dt: 0.0317 });
        await simulation.advance(1);
      },
    ],
    pile: [{ version: 2, ...pile }, steps(20_000)],
    // The wall stops as it presses the discs into an obstacle.
    crushed: [
      {
        version: 2,
        box: { width: 12, height: 4 },
        dt: 0.01,
        restitution: 0.5,
        walls: { right: { velocity: -1 } },
        obstacles: [{ segment: [5, 0, 5, 4], radius: 0.5 }],
        fill: [{ count: 10, region: [6, 0, 12, 4] }],
      },
      steps(600),
    ],
  },
  'format-3': {
    sand: [{ version: 2, ...sand }, steps(80_000)],
    'sand-rules-1': [{ version: 2, rules: 1, ...sand }, steps(80_000)],
    // An emitter that is half way to its limit, and a paddle, both set by an event. The discs make laps.
    pour: [
      {
        version: 2,
        box: { width: 8, height: 12, x: 'periodic' },
        dt: 'auto',
        expect: { count: 100, radius: [0.2, 1], mass: [0.1, 50], speed: 5 },
        events: [
          {
            time: 1,
            set: {
              emitters: [{ region: [0, 8, 8, 12], rate: 2, limit: 25, velocity: [4, 0] }],
              obstacles: [{ segment: [2, 2, 5, 2], radius: 0.1, spin: 0.7, velocity: [0.3, 0] }],
            },
          },
          { time: 5, remove: [1, 2] },
          { time: 9, update: [{ id: 0, radius: 0.3, mass: 20 }] },
        ],
      },
      (simulation) => simulation.advance(7),
    ],
    empty: [
      {
        version: 2,
        box: { width: 9, height: 9 },
        contact: 'soft',
        emitters: [{ region: [1, 1, 8, 8], rate: 1 }],
      },
      steps(0),
    ],
    // Sand in metres, with no temperatures.
    jets: [
      {
        version: 2,
        box: { width: 0.02, height: 0.01 },
        walls: { left: { inflow: { density: 1e4, radius: 0.0005 } } },
        emitters: [{ region: [0.01, 0, 0.02, 0.01], rate: 500, radius: 0.0005 }],
        events: [
          { step: 60, set: { emitters: [{ region: [0.01, 0, 0.02, 0.01], rate: 9, radius: 0.0004 }] } },
        ],
      },
      steps(50),
    ],
    metres: [
      { version: 2, box: { width: 0.01, height: 0.01 }, fill: [{ count: 20, radius: 0.0005 }] },
      steps(20),
    ],
  },
};

const [clone, format] = process.argv.slice(2);
const { createSimulation } = await import(pathToFileURL(resolve(clone, 'dist/node.js')));
const pathOf = (name) => resolve(import.meta.dirname, '../fixtures', format, name);

async function withRun(name, use) {
  const source = sourceOf(name, readFileSync(pathOf(name)));
  const simulation = await createSimulation(source, { backend: 'cpu', method: methodOf(name) });
  return use(simulation).finally(() => simulation.destroy());
}

for (const [name, [scene, drive]] of Object.entries(RUNS[format])) {
  if (existsSync(pathOf(`${name}.jostle`))) continue;
  writeFileSync(pathOf(`${name}.json`), `${JSON.stringify(scene)}\n`);
  await withRun(`${name}.json`, async (simulation) => {
    await drive(simulation);
    writeFileSync(pathOf(`${name}.jostle`), await simulation.save());
  });
}

const briefly = (_, value) =>
  Number.isInteger(value) || !value?.toPrecision ? value : Number(value.toPrecision(8));
const lines = [];
for (const name of readdirSync(pathOf('.')).filter((name) =>
  /^(?!read|storage).*\.(json|jostle)$/.test(name),
)) {
  const reading = await withRun(name, async (simulation) => {
    const now = await readingOf(simulation);
    await simulation.step(1);
    // No call shows the rolling springs, but the next spins do.
    const { spin } = await simulation.read();
    return { ...now, nextSpins: now.contacts && name.endsWith('.jostle') ? Array.from(spin) : undefined };
  });
  lines.push(`"${name}": ${JSON.stringify(reading, briefly)}`);
}
writeFileSync(pathOf('read.json'), `{\n${lines.join(',\n')}\n}\n`);
