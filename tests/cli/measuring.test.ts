import { describe, expect, test } from 'vitest';
import { withError } from '../../src/cli/text.js';
import {
  SMALL,
  expectRefusal,
  json,
  read,
  rowsOf,
  succeed,
  sum,
  useScratchFolder,
  write,
} from './harness.js';

useScratchFolder();

test.each([
  [2.06321, 0.0123, '2.063 ± 0.012'],
  [123456, 789, '123460 ± 790'],
  [0.001, 0.5, '0.001 ± 0.5'],
  [2.06321, null, '2.063'],
])('%d with the error %s reads %s', (value, error, text) => expect(withError(value, error)).toBe(text));

test('the summary gives each mean with its error', async () =>
  expect((await succeed(`run ${SMALL} --boundary wall --steps 300`)).stdout).toMatch(
    /compressibility +[\d.]+ ± 0\.\d+\n.*collision rate +[\d.]+ ± [^]*wall pressure +left [\d.]+ ± /,
  ));

test('--type takes a mixture apart, in results, logs and tables', async () => {
  const fill = [{ count: 70 }, { count: 30, type: 2, mass: 4, temperature: 9 }];
  write('mix.json', { box: { width: 40, height: 40 }, fill });
  const line = 'run mix.json --backend cpu --steps 0 --bond-order';
  const run = await json(`${line} --type 2 --log log.csv --fields fields.csv --bins 1 --speeds speeds.csv`);
  expect(run).toMatchObject({ type: 2, count: 30, temperature: expect.closeTo(9, 3) });
  expect(run.bondOrder).not.toBe((await json(line)).bondOrder);
  expect(rowsOf('log.csv')).toMatchObject([{ type: 2, count: 30, bondOrder: run.bondOrder }]);
  expect(rowsOf('fields.csv')).toMatchObject([{ density: 30 / 1600, temperature: run.temperature }]);
  expect(rowsOf('speeds.csv').map(({ speed, density }) => 2 * speed * density)).toEqual([
    expect.closeTo(1, 9),
  ]);
  expect((await succeed(`${line} --type 5 --speeds none.svg`)).stderr).toContain('No disc has the type 5.');
});

test('--component keeps every disc of every frame, as its bins widen about 0', async () => {
  write('fall.json', {
    box: { width: 9, height: 9, y: 'periodic' },
    dt: 0.1,
    gravity: [0, -1],
    discs: [{ x: 4, y: 4, vy: 1 }],
  });
  await succeed(
    'run fall.json --backend cpu --steps 70 --every 10 --speeds v.csv --speeds v.svg --component y --bins 9',
  );
  // The velocities are 1, 0, ... -6, and the bins end up about 2 wide.
  const rows = rowsOf('v.csv');
  const width = rows[5].vy - rows[4].vy;
  expect([rows[4].vy, width]).toEqual([0, expect.closeTo(2, 4)]);
  expect(sum(rows.map(({ density }) => density * width))).toBeCloseTo(1, 9);
  expect(sum(rows.map(({ vy, density }) => vy * density * width))).toBeCloseTo(-2.5, 0);
  expect(read('v.svg')).toContain('velocity along y');
  await expectRefusal(`run ${SMALL} --component x`, '--component needs --speeds');
});

test('a log that lacks newer columns goes on without them, unless a flag asks for one', async () => {
  await succeed(`run ${SMALL} --steps 10 --every 10 --out a.jostle --log a.csv`);
  const lines = read('a.csv')
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  const at = lines[0].indexOf('collisionRate');
  write('a.csv', lines.map((cells) => `${cells.toSpliced(at, 1)}\n`).join(''));
  const resume = 'run a.jostle --backend cpu --steps 10 --every 10 --log a.csv';
  await expectRefusal(`${resume} --bond-order`, 'has other columns');
  await succeed(resume);
  expect(rowsOf('a.csv').map(({ step, packing }) => [step, packing])).toEqual(
    [10, 20].map((step) => [step, expect.closeTo(0.3)]),
  );
});

describe('plot', () => {
  const runs = [
    { packing: 0.3, compressibility: 2, wallPressure: { top: 5 }, errors: { compressibility: 0.25 } },
    { packing: 0.1, compressibility: 1.25, wallPressure: { top: 4 }, errors: { compressibility: 0.5 } },
  ];
  const sweep = runs.map((run) => `${JSON.stringify(run, null, 2)}\n`).join('');

  test('sorts the runs of a sweep, and gives their errors as a column or as bars', async () => {
    await succeed('plot - --x packing --y compressibility,wallPressure.top --out a.csv', { stdin: sweep });
    expect(read('a.csv')).toBe(
      'packing,compressibility,compressibilityError,wallPressure.top\n0.1,1.25,0.5,4\n0.3,2,0.25,5\n',
    );
    await succeed('plot - --x packing --y compressibility --out a.svg', { stdin: sweep });
    const bars = [...read('a.svg').matchAll(/<line [^>]*marker[^>]*>/g)].map(([line]) =>
      ['y1', 'y2'].map((name) => Number(line.match(`${name}="(.*?)"`)[1])).reduce((low, high) => low - high),
    );
    expect(bars[0] / bars[1]).toBeCloseTo(2);
    expect(read('a.svg')).toContain('equal elastic discs');
  });

  test('keeps any key as text in the header of a table', async () => {
    const stdin = JSON.stringify({ 'a,"b': 1, '=1+1': -2 });
    await succeed(['plot', '-', '--x', 'a,"b', '--y', '=1+1', '--out', 'a.csv'], { stdin });
    expect(read('a.csv')).toBe(`"a,""b","'=1+1"\n1,-2\n`);
  });

  test.each([
    [sweep, 'pressure', 'Run 1 of in.json has no number "pressure"; it has packing, compressibility'],
    [`${sweep}{ "packing"`, 'packing', 'Entry 3 of in.json is not what'],
    ['\n', 'packing', 'holds no results'],
  ])('refuses bad input %#', async (text, key, words) => {
    write('in.json', text);
    await expectRefusal(`plot in.json --x packing --y ${key} --out a.svg`, words);
  });
});
