import { expect, test } from 'vitest';
import { GsdWriter, readGsd } from '../../src/gsd.js';
import { readParticles, writeParticles } from '../../src/index.js';
import { open } from '../support/simulations.js';

const scene = {
  box: { width: 20, height: 20, x: 'periodic', y: 'periodic' },
  discs: [0, 3, 4, 9].map((id) => ({ id, x: (19 + 1.1 * id) % 20, y: 5 })),
  bonds: [
    { ids: [0, 3], stiffness: 10, length: 3 },
    { ids: [3, 4], stiffness: 200, length: 1.25, maxForce: 80 },
    { ids: [4, 9], stiffness: 10, length: 3 },
  ],
};

const WAYS = {
  data: (discs, settings) => readParticles([...writeParticles(discs, { format: 'data', settings })].join('')),
  gsd: (discs, settings) =>
    readGsd(Buffer.concat(new GsdWriter().frame(discs, settings).map(({ bytes }) => bytes))),
};

test.each(Object.keys(WAYS))('bonds come back from %s with their springs', async (format) => {
  const simulation = await open(scene);
  const bonds = await simulation.bonds();
  const file = WAYS[format]({ ...(await simulation.read()), bonds }, simulation.settings);
  expect(file.warnings).toEqual([]);
  expect(await (await open(file.scene)).bonds()).toMatchObject({
    ...bonds,
    force: expect.toSatisfy((forces) => forces.every((force, k) => Math.abs(force - bonds.force[k]) < 0.01)),
  });
});

const data = (bonds) =>
  `A chain\n\n3 atoms\n2 bonds\n1 atom types\n1 bond types\n\n0 10 xlo xhi\n0 10 ylo yhi\n\nAtoms # bond\n\n1 1 1 9.5 1 0\n2 1 1 1 1 0\n3 1 1 3 1 0\n\nBonds\n\n${bonds}`;

test('a bond with no spring keeps its length, also across an edge, and the reader says so', () => {
  const { scene, assumptions } = readParticles(data('1 1 1 2\n2 1 2 3\n'));
  expect(scene.bonds.map(({ length }) => length)).toEqual([1.5, 2]);
  expect(assumptions.join()).toContain('no harmonic spring');
});

test('a bond to an atom that is not there is refused at its line', () =>
  expect(() => readParticles(data('1 1 1 2\n2 1 2 7\n'))).toThrow(/line 20.*two different atoms/i));

test.each(['  ', '\t', '\u00a0'])('the words of a hybrid style may be parted by %j', (gap) => {
  const atoms = `Atoms # ${['hybrid', 'sphere', 'molecular'].join(gap)}\n\n1 1 2 3 0 4 1 7\n`;
  const { discs } = readParticles(
    `One\n\n1 atoms\n1 atom types\n\n0 10 xlo xhi\n0 10 ylo yhi\n\n${atoms}`,
  ).scene;
  expect([...discs.radius]).toEqual([2]);
});
