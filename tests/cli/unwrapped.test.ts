import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ChunkReader } from '../../src/io/gsd/chunk-reader.js';
import { Report } from '../../src/io/report.js';
import { SMALL, expectRefusal, json, read, rowsOf, succeed, useScratchFolder, write } from './harness.js';

useScratchFolder();

const FLIGHT = {
  box: { width: 8, height: 8, x: 'periodic', y: 'periodic' },
  dt: 0.125,
  discs: [
    { x: 1, y: 2, vx: 4 },
    { x: 7, y: 6, vx: -8, type: 1 },
  ],
};

function imagesIn(path, frame) {
  const reader = new ChunkReader(readFileSync(path), new Report());
  return [...reader.read(reader.find(frame, 'particles/image')).values];
}

test('--unwrap gives each format the laps in its own way, across a checkpoint, and all read back', async () => {
  write('a.json', FLIGHT);
  await succeed('run a.json --backend cpu --steps 50 --out a.jostle');
  const outs = ['csv', 'xyz', 'dump', 'data', 'gsd'].map((ending) => `--out a.${ending}`).join(' ');
  await succeed(`run a.jostle --backend cpu --steps 50 --unwrap ${outs}`);
  expect(rowsOf('a.csv').map(({ x }) => x)).toEqual([51, -93]);
  expect(read('a.xyz')).toMatch(/^\w+ -93 6 0 /m);
  expect(read('a.dump')).toMatch(/mass ix iy iz .*\n1 1 3 2 .* 6 0 0 0 0\n2 2 3 6 .* -12 0 0 1 1\n$/);
  expect(read('a.data')).toContain(' 3 6 0 -12 0 0 # mass');
  expect(imagesIn('a.gsd', 0)).toEqual([6, 0, 0, -12, 0, 0]);
  for (const ending of ['xyz', 'dump', 'data', 'gsd']) {
    const { warnings } = await json(`run a.${ending} --backend cpu --steps 0 --out back.csv`);
    expect([warnings, rowsOf('back.csv').map(({ x }) => x)]).toEqual([[], [3, 3]]);
  }
  await expectRefusal(`run ${SMALL} --unwrap --out a.png`, '--unwrap needs --out with .csv');
});

test('--msd counts from the end of the warm-up, about the centre of mass', async () => {
  write('a.json', FLIGHT);
  const line = 'run a.json --backend cpu --warmup 7 --steps 80 --every 40 --msd a.csv';
  // Each moves at 6 from their centre.
  expect(await json(line)).toMatchObject({ diffusion: (3600 - 900) / 5 / 4 });
  expect(read('a.csv')).toBe('time,msd\n0,0\n5,900\n10,3600\n');
  expect(await json(`${line} --type 4 --msd a.svg`)).toMatchObject({ diffusion: null });
  expect(read('a.csv')).toBe('time,msd\n');
  expect(await json('run a.json --backend cpu --steps 1')).not.toHaveProperty('diffusion');
});

test('its plot has the coefficient, and theory only where that applies', async () => {
  const { stdout } = await succeed(`run ${SMALL} --steps 200 --msd a.svg --msd a.csv`);
  expect(rowsOf('a.csv')).toHaveLength(101);
  expect(read('a.svg')).toContain(`D = ${stdout.match(/diffusion +(.*)/)[1]}`);
  expect(read('a.svg')).toContain('Enskog');
  await succeed(`run ${SMALL} --steps 20 --boundary wall --msd a.svg`);
  expect(read('a.svg')).not.toContain('Enskog');
});
