import { describe, expect, test } from 'vitest';
import { createSimulation, readParticles, readSource } from '../../src/index.js';
import { discsIn, fixture, refusal } from './helpers.js';

describe('what a file lacks', () => {
  test('comes from stated defaults', () => {
    const { scene, assumptions, warnings } = readParticles('x,y\n1,2\n', { name: 'f' });
    expect(scene.box).toEqual({ width: 3, height: 3, origin: [-0.5, 0.5], x: 'wall', y: 'wall' });
    expect(warnings).toEqual([]);
    expect(assumptions).toEqual([
      'f has no radii, so every disc gets radius 0.5.',
      'f has no masses, so every disc gets mass 1.',
      'f has no velocities, so the discs start at rest unless they are given a temperature.',
      'f has no box, so it gets walls one diameter outside its discs.',
    ]);
  });

  test('comes from the options', () => {
    const { scene } = readParticles('x,y\n1,2\n', { radius: 0.25, box: [4, 5], boundary: 'periodic' });
    expect(scene.box).toEqual({ width: 4, height: 5, origin: [0, 0], x: 'periodic', y: 'periodic' });
    expect([...scene.discs.radius]).toEqual([0.25]);
  });

  test('leaves the largest diameter between the discs and the walls', () => {
    expect(readParticles('x,y,radius\n0,0,1\n10,-4,0.5\n').scene.box).toMatchObject({
      origin: [-3, -6.5],
      width: 15.5,
      height: 9.5,
    });
  });

  test('does not keep x,y,radius from running', async () => {
    const { source } = readSource('x,y,radius\n0,0,1\n1.5,0,1\n9,9,1\n');
    const simulation = await createSimulation({ ...source, temperature: 1 }, { backend: 'cpu' });
    expect(Object.values(await simulation.pairs()).map((ids) => [...ids])).toEqual([[0], [1]]);
    await simulation.step(10);
    expect((await simulation.measure()).step).toBe(10);
    simulation.destroy();
  });
});

test('what a file has is kept, with a warning for each option that is not used', () => {
  const text = fixture('written.dump');
  const { scene, warnings } = readParticles(text, { radius: 3, box: [40, 50], boundary: 'wall' });
  expect(scene).toEqual(readParticles(text).scene);
  expect(warnings.map(({ code }) => code)).toEqual(['unused-option', 'unused-option', 'unused-option']);
});

test('a bad option is refused by name', () => {
  expect(refusal('x,y\n1,2\n', { radius: -1 })).toBe('radius must be a positive number, not -1.');
  expect(refusal('x,y\n1,2\n', { frame: 0.5 })).toMatch(/^frame must be a whole number/);
  expect(refusal(new ArrayBuffer(1))).toMatch(/must be text or a Uint8Array/);
});

describe.each(['written.xyz', 'written.dump'])('of the frames of %s', (file) => {
  const text = fixture(file);

  test('the first is read, and that is said', () => {
    const { scene, frames, assumptions } = readParticles(text, { name: 'f' });
    expect([scene.discs.x[0], frames]).toEqual([4.5, 2]);
    expect(assumptions).toEqual(['f has 2 frames, and the first, frame 0, is read.']);
  });

  test('any is chosen from either end', () => {
    expect([0, 1, -1, -2].map((frame) => discsIn(text, { frame }).x[0])).toEqual([4.5, -4.5, -4.5, 4.5]);
    for (const frame of [2, -3])
      expect(refusal(text, { frame })).toBe(`f has no frame ${frame}: its frames are 0 to 1.`);
  });

  test('the whole ones outlive a cut, with a warning', () => {
    const cut = text.slice(0, -50);
    expect(readParticles(cut, { frame: -1 })).toMatchObject({
      scene: readParticles(text).scene,
      frames: 1,
      warnings: [{ code: 'cut-short' }],
    });
    expect(refusal(cut, { frame: 1 })).toMatch(/^f, line \d+: /);
  });
});

describe('a scene as JSON', () => {
  const scene = { box: { width: 10, height: 10 }, discs: [{ x: 1, y: 2 }] };
  const text = JSON.stringify(scene, null, 1);

  test('is read, also with a byte-order mark', () => {
    expect(readSource(new TextEncoder().encode(`\ufeff${text}`))).toEqual({
      source: scene,
      frames: 1,
      assumptions: [],
      warnings: [],
    });
  });

  test.each([
    ['10,', '10', 'f, line 4: the JSON is broken at "\\"height\\"": a comma is missing.'],
    ['"y": 2', '"y": 2,', 'f, line 10: the JSON is broken at "}": a key in double quotes must come next'],
    ['"x"', 'x', 'f, line 8: the JSON is broken at "x"'],
    ['"x": 1', '"x": NaN', 'f, line 8: the JSON is broken at "NaN"'],
    ['{', '// mine\n{', 'f, line 1: the JSON is broken at "// mine": JSON has no comments.'],
    ['{', '```json\n{', 'f, line 1: the JSON is broken at "```json"'],
    [/\]\n\}$/, ']', 'f, line 11: the JSON is cut short'],
    ['"height"', '"width"', 'f, line 4: the key "width" comes twice: keep one.'],
    ['"height"', '"heigth"', 'f: box has the unknown key "heigth"; the nearest known one is "height".'],
  ])('with %s as %j is refused', (from, to, message) => {
    const broken = text.replace(from, to);
    expect(refusal(broken)).toContain(message);
    expect(refusal(new TextEncoder().encode(`\ufeff${broken.replaceAll('\n', '\r\n')}`))).toContain(message);
  });

  test('takes no option of a particle file in silence', () => {
    expect(readSource(text, { name: 'f', radius: 1 }).warnings).toEqual([
      { code: 'unused-option', message: 'f is a scene, so the radius that was given is not used.' },
    ]);
  });

  test('is no particle file', () => {
    expect(() => readParticles(text)).toThrow('The file is JSON, not a particle file');
  });
});

test('a checkpoint is passed on whole, or refused by its name', async () => {
  const simulation = await createSimulation(readSource('x,y\n1,2\n').source, { backend: 'cpu' });
  const bytes = await simulation.save();
  simulation.destroy();
  expect(readSource(bytes).source).toBe(bytes);
  expect(refusal(bytes.subarray(0, -1))).toMatch(/^f: The checkpoint is damaged/);
  expect(() => readParticles(bytes)).toThrow('The file is a checkpoint, not a particle file');
});

test.each([
  ['written.xyz', fixture('written.xyz'), { step: 8, time: 1 }],
  ['written.dump', fixture('written.dump'), { step: 8 }],
  ['lammps-sphere.data', fixture('lammps-sphere.data'), { step: 0 }],
  ['a table', 'step,time,x,y\n0,0,1,2\n200,2.5,3,4\n', { step: 200, time: 2.5 }],
  ['a table that only counts its frames', 'frame,x,y\n0,1,2\n1,3,4\n', {}],
])('the step and the time of a frame of %s are those that it states', (_, text, moment) => {
  for (const { step, time } of [readParticles(text, { frame: -1 }), readSource(text, { frame: -1 })])
    expect({ step, time }).toEqual(moment);
});

test.each([
  ['"viscosity": 1', 'The scene has the unknown key "viscosity"; the known ones are '],
  ['"obstacles": [{ "circle": [1, 1], "radius": 1, "elasticity": 1 }]', '"elasticity"; the known ones are '],
  ['"discs": [{ "x": 1, "y": 1, "z": 1 }]', '"z"; the known ones are '],
  ['"discs": [{ "x": 1, "y": 1, "RADUIS": 1 }]', 'the nearest known one is "radius"'],
])('a key is suggested for %s only if it is close', (part, message) => {
  expect(refusal(`{ "box": { "width": 9, "height": 9 }, ${part} }`)).toContain(message);
});
