import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createSimulation, readParticles, readSource } from '../../src/index.js';
import { expectOneSentence, fixture, refusal, written } from './helpers.js';

const SEEDED = { seed: 1, numRuns: 60 };

const FILES = {
  ...Object.fromEntries(
    [
      'lammps-sphere.data',
      'lammps-atomic.data',
      'lammps-atom.dump',
      'lammps-custom.dump',
      'ase-trajectory.xyz',
      'written.xyz',
    ].map((name) => [name, fixture(name)]),
  ),
  'a CSV': written(readParticles(fixture('written.xyz')).scene.discs, { format: 'csv' }),
  'a spreadsheet': 'My discs\nID;X (mm);Y (mm);D (mm);Note\n5;1,5;2;1;"a; b"\n3;4;2,25;1,5;\n4;7;8;1;c\n',
};

/** Nothing, if the file is refused in one sentence that names it. */
function attempt(input) {
  try {
    return readSource(input, { name: 'f' });
  } catch (error) {
    expectOneSentence(error);
    expect(error.message).toMatch(/^f(, line \d+:|:)? /);
  }
}

const rowsOf = ({ source: { discs } }, names = Object.keys(discs)) =>
  Array.from(discs.id, (_, i) => names.map((name) => discs[name][i]).join());
const remarksOf = ({ assumptions, warnings }) => [
  ...assumptions.filter((text) => !/frames/.test(text)),
  ...warnings.map(({ code }) => code),
];

const keywordsOf = (file) => /ITEM: ATOMS.*/.exec(String(file))?.[0];

/** One byte becomes any other, or one that means something in a file. */
const flips = (text) =>
  fc
    .tuple(fc.nat(text.length - 1), fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('09.-e, ;\n"#'))))
    .map(([at, byte]) => {
      const bytes = Buffer.from(text);
      bytes[at] = byte;
      return bytes;
    });
const shuffles = (lines) => fc.shuffledSubarray(lines, { minLength: lines.length });

describe.each(Object.entries(FILES))('%s', (name, text) => {
  const whole = readSource(text, { name: 'f' });
  const isTable = name.startsWith('a ');
  /** It says something that it does not say of the whole file. */
  const tells = (read) => remarksOf(read).some((remark) => !remarksOf(whole).includes(remark));

  test('cut at any place is refused, or gives true discs, or says what it lacks', () => {
    for (let length = 0; length < text.length; length++) {
      const read = attempt(text.slice(0, length));
      if (!read || tells(read)) continue;
      // A table has no count, so it may lose rows, and digits of its last number.
      if (isTable)
        expect(rowsOf(whole, ['id', 'x', 'y'])).toEqual(
          expect.arrayContaining(rowsOf(read, ['id', 'x', 'y'])),
        );
      else expect(read.source).toEqual(whole.source);
    }
  });

  test('with a flipped byte is refused, or keeps its discs, or says what changed', async () => {
    let compared = 0;
    const holds = async (bytes) => {
      const read = attempt(bytes);
      if (!read) return;
      await createSimulation(read.source, { backend: 'reference' }).then(
        (simulation) => simulation.destroy(),
        expectOneSentence,
      );
      // A flip may turn one keyword of a dump into another, as xs into x.
      if (keywordsOf(bytes) !== keywordsOf(text)) return;
      // Scaled positions move with the box.
      if (
        tells(read) ||
        (/xs ys/.test(text) && JSON.stringify(read.source.box) !== JSON.stringify(whole.source.box))
      )
        return;
      const [before, after] = [whole, read].map((file) => rowsOf(file, ['x', 'y', 'vx', 'vy', 'radius']));
      expect(before.filter((row) => !after.includes(row)).length).toBeLessThanOrEqual(1);
      if (!isTable) expect(after.length).toBe(before.length);
      compared++;
    };
    await fc.assert(fc.asyncProperty(flips(text), holds), SEEDED);
    expect(compared).toBeGreaterThan(0);
  });

  test('with its lines shuffled is refused, or gives only discs that are in it', () => {
    const { frames } = readParticles(text);
    const positions = Array.from({ length: frames }, (_, frame) =>
      rowsOf(readSource(text, { frame }), ['x', 'y']),
    ).flat();
    const holds = (lines) => {
      const read = attempt(lines.join('\n'));
      if (read) expect(positions).toEqual(expect.arrayContaining(rowsOf(read, ['x', 'y'])));
    };
    fc.assert(fc.property(shuffles(text.split('\n')), holds), SEEDED);
  });
});

test.each(['csv', 'xyz', 'dump'])('the order of the rows of %s does not matter', (format) => {
  const { scene } = readParticles(`x,y\n${Array.from({ length: 12 }, (_, i) => `${i},${i * i}\n`).join('')}`);
  const lines = written(scene.discs, { format }).match(/.*\n/g);
  const holds = (rows) =>
    void expect(readParticles([...lines.slice(0, -12), ...rows].join('')).scene).toEqual(scene);
  fc.assert(fc.property(shuffles(lines.slice(-12)), holds), { ...SEEDED, numRuns: 30 });
});

test('a scene that is cut, flipped or shuffled is what JSON.parse makes of it, or is refused', () => {
  const text = JSON.stringify(
    { box: { width: 10, height: 5, x: 'wall' }, dt: 0.01, discs: [{ x: 1, y: 2.5 }], gravity: [0, -1] },
    null,
    1,
  );
  const cuts = fc.nat(text.length).map((length) => text.slice(0, length));
  const damaged = fc.oneof(
    cuts,
    flips(text),
    shuffles(text.split('\n')).map((lines) => lines.join('\n')),
  );
  let compared = 0;
  const holds = (input) => {
    const read = attempt(input);
    if (!read) return;
    expect(read.source).toEqual(JSON.parse(String(input)));
    compared++;
  };
  fc.assert(fc.property(damaged, holds), { ...SEEDED, numRuns: 600 });
  expect(compared).toBeGreaterThan(0);
});

describe('a hostile file is refused', () => {
  const counted = (count) => [
    fixture('written.xyz').replace('3\n', `${count}\n`),
    fixture('written.dump').replace('ATOMS\n3', `ATOMS\n${count}`),
    fixture('lammps-sphere.data').replace('3 atoms', `${count} atoms`),
  ];

  test('for a count past the limit', () => {
    for (const text of [...counted(2 ** 24 + 1), ...counted('9'.repeat(400))])
      expect(refusal(text, {}, 'too-large')).toMatch(
        /^f, line \d: the count of discs is .*, and the limit is 16,777,216\.$/,
      );
  });

  test('for a count within the limit that it does not hold, with no memory set aside', () => {
    const before = process.memoryUsage().arrayBuffers;
    for (const text of counted(2 ** 24)) expect(refusal(text)).toContain('16,777,216');
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(2 ** 20);
  });

  test('for an endless line', () => {
    expect(refusal(`x,y\n1,2\n${','.repeat(200_000)}`)).toContain(
      'line 3: the line has over 100,000 characters',
    );
  });

  test('for endless nesting', () => {
    expect(refusal('['.repeat(100_000))).toBe('f, line 1: the JSON is nested too deeply for a scene.');
  });

  test('for its size, before it is decoded', () => {
    expect(refusal(new Uint8Array(500_000_001), {}, 'too-large')).toContain(
      'over 500,000,000 bytes, which is the limit for text',
    );
  });
});
