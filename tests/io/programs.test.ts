// The fixtures were written by LAMMPS and ASE themselves, from the scripts beside them.
import { describe, expect, test } from 'vitest';
import { readParticles } from '../../src/index.js';
import { codesIn, discsIn, fixture, hintFor, refusal } from './helpers.js';

const near = (values) => values.map((value) => expect.closeTo(value, 12));
const labels = { id: [1, 2, 3], type: [1, 2, 1] };
const start = { x: [4.5, -2, 1.25], y: [2, 5, 7.5] };
const later = { x: [5.5, -2.25, 1.25], y: [2.5, 5, 6.5] };
const motion = { vx: [1, -0.25, 0], vy: [0.5, 0, -1], mass: near([2, 3, 2]) };
const radius = [0.5, 0.75, 0.5];
const box = { width: 10, height: 8, origin: [-5, 1], x: 'periodic', y: 'wall' };
const boxIn = (text, options) => readParticles(text, options).scene.box;

test.each([
  ['lammps-sphere.data', 'lammps-data', 1],
  ['written.data', 'lammps-data', 1],
  ['lammps-custom.dump', 'lammps-dump', 2],
  ['lammps-plain.xyz', 'extxyz', 2],
  ['ase-trajectory.xyz', 'extxyz', 2],
])('%s is known by its content, however it was saved', (file, format, frames) => {
  const text = fixture(file);
  const savings = [
    `\ufeff${text.replaceAll('\n', ' \r\n')}\r\n`,
    text.replaceAll(' ', '\t'),
    text.replaceAll('\n', '\n\n'),
    text.toLowerCase(),
    text.replaceAll(' ', '\u00a0'),
  ];
  for (const saved of savings.slice(0, file === 'lammps-plain.xyz' ? 2 : undefined))
    expect(readParticles(saved, { name: 'discs.csv' })).toMatchObject({
      format,
      frames,
      scene: readParticles(text).scene,
    });
});

const turning = { spin: [0, 0, 2], angle: [0, 0, 0] };

describe('LAMMPS data', () => {
  const [sphere, atomic] = [fixture('lammps-sphere.data'), fixture('lammps-atomic.data')];

  test('of spheres gives diameters, and masses from the density of a sphere', () => {
    expect(discsIn(sphere)).toEqual({ ...labels, ...start, ...motion, radius, ...turning });
    expect(codesIn(sphere)).toEqual([]);
  });

  test('of atoms gives a mass for each type', () => {
    expect(discsIn(atomic, { radius: 0.25 })).toEqual({
      ...labels,
      ...start,
      ...motion,
      radius: [0.25, 0.25, 0.25],
    });
  });

  test('is periodic unless told otherwise', () => {
    expect(boxIn(atomic)).toEqual({ ...box, y: 'periodic' });
    expect(boxIn(atomic, { boundary: 'wall' })).toEqual({ ...box, x: 'wall' });
  });

  test('with no named style is read by its columns', () => {
    expect(discsIn(sphere.replace(' # sphere', ''))).toEqual(discsIn(sphere));
    expect(discsIn(fixture('ase-atomic.data'))).toMatchObject({ x: [4.5, 2, 1.25], type: [2, 1, 2] });
  });

  const withRows = (rows, style = '') =>
    `granular\n\n2 atoms\n2 atom types\n-10 10 xlo xhi\n0 20 ylo yhi\n-0.5 0.5 zlo zhi\n\nAtoms ${style}\n\n${rows.join('\n')}\n`;
  const grains = {
    x: [3.25, 4],
    y: [8.5, 2],
    radius: [0.6, 0.5],
    mass: near([(910 * Math.PI * 1.2 ** 3) / 6, (910 * Math.PI) / 6]),
  };

  test.each([
    ['7 1 3.25 8.5 0.0 1.2 910.0 1', '8 1 4 2 0.0 1.0 910.0 1'],
    ['7 1 3.25 8.5 0 1.2 910 0', '8 1 4 2 0 1 910 0'],
    ['7 1 3.25 8.5 0 1.2 910', '8 1 4 2 0 1 910'],
    ['7 1 3.25 8.5 0 30 1.2 910 0 1 0', '8 1 4 2 0 30 1 910 0 0 0'],
    ['7 1 1.2 910 3.25 8.5 0', '8 1 1 910 4 2 0'],
  ])('with no style, rows such as "%s" keep their sizes and masses', (...rows) => {
    expect(discsIn(withRows(rows))).toMatchObject(grains);
  });

  test('with no style, rows that may mean two things are refused with both', () => {
    const text = withRows(['7 1 3.25 8.5 0 1 2 0', '8 1 4 2 0 1 2 0']);
    expect(refusal(text)).toMatch(/may be atomic or hybrid sphere molecular: .*--columns id,type,x,y,z\.$/);
    expect(discsIn(text, { columns: 'id,type,x,y,z,diameter,density' }).mass).toEqual(
      near([Math.PI / 3, Math.PI / 3]),
    );
  });

  test('that is called atomic, but has no image flags after z, is refused', () => {
    const text = withRows(['7 1 3.25 8.5 0 1.2 910 1', '8 1 4 2 0 1 910 1'], '# atomic');
    expect(refusal(text)).toContain('no image flags');
    expect(discsIn(text, { columns: hintFor(text) })).toMatchObject(grains);
  });

  test('of molecules gives their atoms', () => {
    const full = atomic
      .replace('# atomic', '# full')
      .replace(/^(\d) (\d) (?=.* 0 0 0 0$)/gm, '$1 9 $2 -0.8 ');
    expect(discsIn(full)).toEqual(discsIn(atomic));
    expect(discsIn(full.replace('# full', ''))).toEqual(discsIn(atomic));
  });

  test.each([
    ['3 atoms', '4 atoms', 'line 20: Atoms has 3 rows, but the header counts 4 atoms.'],
    ['# atomic', '# ellipsoid', 'line 20: the atom style must be one of atomic, sphere,'],
    ['# atomic', '# sphere', 'line 20: the style sphere has 7 columns, but the rows have 8.'],
    [
      '2 2 -2 5 0',
      '2 2 -2 5 0.25',
      'line 23: z is 0.25 here and 0 on line 22, so the file is three-dimensional',
    ],
    ['2 2 -2', '1 2 -2', 'line 23: the id 1 is already used on line 22.'],
    ['2 2 -2', '2 3 -2', 'line 23: the type 3 is not in Masses.'],
    ['2 3\n', '2 -3\n', 'line 13: "mass" must be a positive number, not "-3".'],
    ['2 -0.25', '4 -0.25', 'line 29: the id 4 is not in Atoms'],
    ['zlo zhi', 'zlo zhi\n1 0 0 xy xz yz', 'line 9: the box is tilted'],
    ['-5 5', '5 -5', 'line 6: xhi must be more than xlo.'],
  ])('with %j as %j is refused', (from, to, message) => {
    expect(refusal(atomic.replace(from, to))).toContain(`f, ${message}`);
  });
});

describe('a dump', () => {
  const [scaled, custom] = [fixture('lammps-atom.dump'), fixture('lammps-custom.dump')];

  test('is unscaled from the corner of its box', () => {
    expect(discsIn(scaled, { frame: 1 })).toMatchObject({ ...labels, x: near(later.x), y: near(later.y) });
    expect(boxIn(scaled)).toEqual(box);
  });

  test('may be unsorted and unwrapped, with no z', () => {
    expect(discsIn(custom, { frame: 1 })).toEqual({ ...labels, ...later, ...motion, radius, ...turning });
    expect(codesIn(custom)).toEqual([]);
  });

  test('with two forms of a position gives the unscaled one, and takes no variable for a velocity', () => {
    const both = scaled.replaceAll('id type xs ys zs', 'id x xs ys v_x');
    expect(discsIn(both)).toMatchObject({ x: [1, 2, 1], vx: [0, 0, 0] });
  });

  test('that is shrink-wrapped gets walls that hold all its discs', () => {
    expect(boxIn(custom.replaceAll('pp ff pp', 'ss ss pp'), { frame: 1 })).toEqual({
      ...box,
      width: 10.5,
      x: 'wall',
    });
  });

  test.each([
    ['ATOMS\n3', 'ATOMS\n2', 'line 12: "ITEM: TIMESTEP" must come here, not "3 1 0.625 0.8125 0.5".'],
    ['ATOMS\n3', 'ATOMS\n4', 'line 13: "ITEM: TIMESTEP" comes after only 3 of the 4 discs of a frame.'],
    ['0.3 0.5 0.5', '0.3 0.5', 'line 11: the row has 4 values, but the frame has 5 columns.'],
    [
      '0.3 0.5 0.5',
      '0.3 0.5 0.75',
      'line 11: z is 0.25 here and 0 on line 10, so the file is three-dimensional',
    ],
    ['xs ys', 'xs q', 'line 9: there is no column for y.'],
    [/pp ff pp\n.*/, 'xy xz yz pp ff pp\n-5 5 1', 'line 6: the box is tilted'],
  ])('with %s as %j is refused', (from, to, message) => {
    expect(refusal(scaled.replace(from, to))).toContain(`f, ${message}`);
  });
});

describe('XYZ', () => {
  const ase = fixture('ase-trajectory.xyz');

  test('from ASE gives velocities from momenta, and types from elements', () => {
    expect(discsIn(ase)).toMatchObject({ ...motion, id: [0, 1, 2], type: [1, 6, 1], x: [4.5, 2, 1.25] });
    expect(boxIn(ase)).toEqual({ ...box, origin: [0, 0] });
  });

  test('warns of momenta with no masses', () => {
    expect(codesIn(ase.replaceAll('masses', 'charges'))).toEqual(['momenta-without-masses']);
  });

  test('may be plain, with numbers for species', () => {
    expect(discsIn(fixture('lammps-plain.xyz'), { frame: 1 })).toMatchObject({ ...later, type: [1, 2, 1] });
  });

  test('may be plain, with an empty comment and no z', () => {
    expect(discsIn('2\n\nB 1 2\nA 3 4\n')).toMatchObject({ x: [1, 3], y: [2, 4], type: [1, 0] });
  });

  test('may have two dimensions, and lists in brackets', () => {
    const text = '1\nlattice=[[4, 0], [0, 6]] pbc=[F, T] Properties=Z:I:1:pos:R:2:velo:R:2\n18 1 2 3 4\n';
    expect(discsIn(text)).toMatchObject({ x: [1], y: [2], vx: [3], vy: [4], type: [18] });
    expect(boxIn(text)).toEqual({ width: 4, height: 6, origin: [0, 0], x: 'wall', y: 'periodic' });
  });

  test.each([
    ['10.0 0.0 0.0 0.0', '10.0 0.0 0.0 4.0', 'line 2: the Lattice is tilted'],
    ['10.0 0.0 0.0 0.0', '10.0', 'line 2: Lattice must have 9 values, not 6.'],
    ['"T F F"', '"T N F"', 'line 2: pbc must be T or F, not "N".'],
    ['pos:R:3', 'pos:R:999999999', 'line 2: Properties must be a list such as'],
    ['masses:R:1:', '', 'line 3: the row has 8 values, but the frame has 7 columns.'],
    ['3\n', '4\n', 'line 6: "3" comes after only 3 of the 4 discs of a frame.'],
  ])('with %j as %j is refused', (from, to, message) => {
    expect(refusal(ase.replace(from, to))).toContain(`f, ${message}`);
  });
});

describe('what we wrote comes back', () => {
  const last = { frame: -1 };
  const { x, y, vx, vy } = discsIn(fixture('written.dump'), last);

  test('from ASE as a dump', () => {
    expect(discsIn(fixture('ase-from-written-dump.xyz'), last)).toMatchObject({ x, y, type: labels.type });
  });

  test('from LAMMPS as data, with radii and masses', () => {
    expect(discsIn(fixture('lammps-from-written-data.dump'))).toEqual({
      ...labels,
      ...start,
      ...motion,
      radius,
    });
  });

  test('from LAMMPS, with ids and types from 1', () => {
    expect(discsIn(fixture('lammps-from-written.dump'))).toMatchObject({ ...labels, x, y, vx, vy });
    expect(boxIn(fixture('lammps-from-written.dump'))).toEqual(box);
  });
});
