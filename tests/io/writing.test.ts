import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GsdWriter, readGsd } from '../../src/gsd.js';
import { createSimulation, presets, readParticles, writeParticles } from '../../src/index.js';
import { discsIn, fixture, plain, written } from './helpers.js';

const FORMATS = ['csv', 'xyz', 'dump', 'data'];
const open = (scene) => createSimulation(scene, { backend: 'cpu' });

/** Of the scene at step 0. */
async function stateOf(scene) {
  const simulation = await open(scene);
  const state = {
    hash: (await simulation.measure()).hash,
    discs: plain(await simulation.read()),
    box: simulation.settings.box,
  };
  simulation.destroy();
  return state;
}

const between = (low, high) =>
  fc.integer({ min: 0, max: 999_983 }).map((k) => low + ((high - low) * k) / 999_983);
const boundary = fc.constantFrom('periodic', 'wall');
const scenes = fc
  .record({
    length: fc.constantFrom(1, 1e-9, 3.7e-4, 1e12),
    mass: fc.constantFrom(1, 6.6e-26, 2e6),
    time: fc.constantFrom(1, 1e-12, 3e3),
    sides: fc.tuple(between(15, 40), between(15, 400)),
    origin: fc.tuple(fc.constantFrom(0, -7.3, 1e4 / 3), between(-100, 100)),
    x: boundary,
    y: boundary,
    heavy: fc.oneof(between(1, 10), between(1000, 100_000)),
    seed: fc.nat(),
  })
  .map(({ length, mass, time, sides, origin, x, y, heavy, seed }) => {
    const temperature = (mass * length * length) / (time * time);
    return {
      box: {
        width: sides[0] * length,
        height: sides[1] * length,
        origin: origin.map((at) => at * length),
        x,
        y,
      },
      seed,
      dt: 0.03 * time,
      fill: [
        { count: 20, radius: [0.3 * length, 0.6 * length], mass, temperature },
        { count: 3, radius: length, mass: heavy * mass, temperature, type: 200 },
      ],
    };
  });

test('given the same box and dt, a written state reads back to the last unit', async () => {
  const readsBack = async (scene, steps) => {
    const simulation = await open(scene);
    const { hash } = await simulation.measure();
    await simulation.step(steps);
    const [particles, { settings }] = [await simulation.read(), simulation];
    simulation.destroy();
    for (const format of FORMATS) {
      const file = readParticles(written(particles, { format, settings }));
      const box = format === 'csv' ? scene.box : file.scene.box;
      const again = await stateOf({ ...file.scene, box, dt: settings.dt });
      expect(again).toMatchObject({
        discs: plain(particles),
        box: settings.box,
        ...(steps === 0 && { hash }),
      });
      expect([...file.warnings, ...file.assumptions].length).toBe(format === 'csv' ? 1 : 0);
    }
  };
  await fc.assert(fc.asyncProperty(scenes, fc.constantFrom(0, 50), readsBack), { seed: 1, numRuns: 20 });
});

async function trajectory(format) {
  const simulation = await open({
    box: { width: 10, height: 8, origin: [-5, 1], x: 'periodic' },
    dt: 0.125,
    discs: [
      { x: 4.5, y: 2, vx: 1, vy: 0.5, mass: 2 },
      { x: -2, y: 5, vx: -0.25, radius: 0.75, mass: 3, type: 1 },
      { x: 1.25, y: 7.5, vy: -1, mass: 2 },
    ],
  });
  let text = '';
  for (const header of [true, false]) {
    text += written(await simulation.read(), {
      format,
      settings: simulation.settings,
      trajectory: true,
      header,
    });
    await simulation.step(8);
  }
  simulation.destroy();
  return text;
}

test('a dump is the very text that LAMMPS was seen to read', async () => {
  expect(await trajectory('dump')).toBe(fixture('written.dump'));
});

test('LAMMPS data is the very text that LAMMPS was seen to read', () => {
  const { box, discs } = readParticles(fixture('written.dump')).scene;
  expect(written(discs, { format: 'data', settings: { box, step: 0, time: 0 } })).toBe(
    fixture('written.data'),
  );
});

test('the first types get species that OVITO colours apart', () => {
  const { discs } = readParticles('x,y,type\n0,0,0\n2,0,1\n4,0,2\n6,0,4294967295\n').scene;
  expect(written(discs, { format: 'xyz' })).toMatch(/\nN .*\nO .*\nCl .*\n[A-Z][a-z]? /);
});

test('a trajectory as CSV has one header, and reads by frame', async () => {
  const text = await trajectory('csv');
  expect(text.split('\n', 2)).toEqual([
    'step,time,id,x,y,vx,vy,radius,mass,type',
    '0,0,0,4.5,2,1,0.5,0.5,2,0',
  ]);
  expect(text).toContain('\n8,1,0,-4.5,2.5,');
  for (const frame of [0, 1])
    expect(discsIn(text, { frame })).toEqual(discsIn(fixture('written.xyz'), { frame }));
});

test('a dump of discs from LAMMPS has their own ids and types, and no added column', () => {
  const { discs } = readParticles(fixture('lammps-custom.dump')).scene;
  expect(written(discs, { format: 'dump' })).toContain(
    'mass omegaz d_angle\n1 1 4.5 2 0 1 0.5 0 0.5 2 0 0\n',
  );
});

test.each(['csv', 'xyz', 'dump'])(
  'with no settings, %s gets the box that a file with none gets',
  (format) => {
    const { scene } = readParticles('id,x,y,type\n0,0.1,0.2,0\n4294967295,3,4,4294967295\n');
    expect(readParticles(written(scene.discs, { format })).scene).toEqual(scene);
  },
);

test('a large frame comes in small chunks', async () => {
  const simulation = await open(presets.gas({ count: 10_000 }));
  const particles = await simulation.read();
  simulation.destroy();
  const chunks = [...writeParticles(particles, { format: 'csv' })];
  expect(Math.max(...chunks.map((chunk) => chunk.split('\n').length))).toBeLessThan(5000);
  expect(discsIn(chunks.join(''))).toEqual(plain(particles));
});

test('an unknown format or a missing column is refused before any text', () => {
  const { discs } = readParticles('x,y\n1,2\n').scene;
  expect(() => writeParticles(discs, { format: 'pdb' })).toThrow('format must be "csv" or "xyz" or "dump"');
  expect(() => writeParticles({ ...discs, mass: undefined }, { format: 'csv' })).toThrow('a column "mass"');
});

test.each(['xyz', 'dump', 'data'])(
  'a frame of %s with no discs has a box, from the settings',
  async (format) => {
    const simulation = await open({ box: { width: 9, height: 9 } });
    const particles = await simulation.read();
    expect(written(particles, { format, settings: simulation.settings })).not.toMatch(/Infinity|NaN/);
    expect(() => written(particles, { format })).toThrow('no discs');
  },
);

test.each(['xyz', 'dump', 'gsd'])(
  '%s gives its first frame with discs, and names an empty one',
  async (format) => {
    const simulation = await open({ box: { width: 9, height: 9 } });
    const [writer, bytes] = [new GsdWriter(), []];
    for (const change of [() => {}, () => simulation.add([{ x: 1, y: 2 }]), () => simulation.remove([0])]) {
      await change();
      const [discs, { settings }] = [await simulation.read(), simulation];
      const writes =
        format === 'gsd'
          ? writer.frame(discs, settings)
          : [{ at: bytes.length, bytes: Buffer.from(written(discs, { format, settings })) }];
      for (const write of writes) write.bytes.forEach((byte, k) => (bytes[write.at + k] = byte));
    }
    const read = (frame) =>
      (format === 'gsd' ? readGsd : readParticles)(Uint8Array.from(bytes), { name: 'f', frame });
    expect(read()).toMatchObject({
      scene: { discs: { x: Float64Array.of(1) } },
      assumptions: ['f has 3 frames, and the first with discs, frame 1, is read.'],
      warnings: [],
    });
    for (const frame of [0, -1]) expect(() => read(frame)).toThrow('the first with any is frame 1');
  },
);
