import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readGsd } from '../../src/gsd.js';
import { SMALL, expectRefusal, jostle, json, rowsOf, succeed, useScratchFolder } from './harness.js';

useScratchFolder();

test('a GSD trajectory gives back any frame, from a file or from stdin', async () => {
  await succeed(`run ${SMALL} --steps 20 --every 10 --out a.gsd --out a{step}.csv --out b{step}.gsd`);
  const near = (row) =>
    Object.fromEntries(
      Object.entries(row)
        .slice(2)
        .map(([key, value]) => [key, expect.closeTo(value, 5)]),
    );
  for (const input of ['a.gsd --frame 1', 'b10.gsd', '- --frame -2']) {
    await succeed(`run ${input} --steps 0 --backend cpu --out back.csv`, { stdin: readFileSync('a.gsd') });
    expect(rowsOf('back.csv')).toEqual(rowsOf('a10.csv').map(near));
  }
});

test('a resumed run drops its later frames also where they have moved the index', async () => {
  const line = 'gas --count 4 --packing 0.1 --backend reference';
  await succeed(`run ${line} --steps 150 --out a.jostle`);
  await succeed(`run ${line} --steps 300 --every 1 --out a.gsd`);
  const whole = readFileSync('a.gsd');
  await succeed('run a.jostle --backend reference --steps 151 --every 1 --out a.gsd');
  for (const frame of [0, 150, 151, 300])
    expect(readGsd(readFileSync('a.gsd'), { frame })).toEqual({ ...readGsd(whole, { frame }), frames: 302 });
  writeFileSync('cut.gsd', whole.subarray(0, 300));
  await expectRefusal('run a.jostle --backend cpu --every 1 --out cut.gsd', 'cut.gsd states no steps');
});

test('a cut-off file runs from its last whole frame, and a huge one is not read whole', async () => {
  await succeed(`run ${SMALL} --steps 20 --every 10 --out a.gsd`);
  const bytes = readFileSync('a.gsd');
  writeFileSync('cut.gsd', bytes.subarray(0, -100));
  expect((await jostle('run cut.gsd --frame -1 --steps 1 --backend cpu')).stderr).toContain(
    'cut short in frame 2',
  );
  truncateSync('a.gsd', 2 ** 33);
  expect(await json('run a.gsd --frame -1 --steps 1 --backend cpu')).toMatchObject({ count: 100 });
});
