import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SMALL, expectRefusal, files, jostle, json, rowsOf, succeed, useScratchFolder } from './harness.js';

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

test('a resumed run adds to it as if unbroken, and spoils no other', async () => {
  await succeed(`run ${SMALL} --steps 40 --every 10 --out whole.gsd`);
  await succeed(`run ${SMALL} --steps 20 --every 10 --out a.gsd --out a.jostle`);
  await succeed(`run ${SMALL} --steps 20 --every 10 --out other.gsd --seed 5`);
  const resume = 'run a.jostle --backend cpu --steps 20 --every 10 --out';
  await succeed(`${resume} a.gsd`);
  expect(Buffer.compare(readFileSync('a.gsd'), readFileSync('whole.gsd'))).toBe(0);
  await expectRefusal(`${resume} a.gsd`, 'a.gsd ends at step 40');
  await expectRefusal(`${resume} other.gsd`, 'is cut short or of another run');
  await expectRefusal('run a.gsd --out a.gsd', 'whose 5 frames --out would replace');
  writeFileSync('cut.gsd', readFileSync('a.gsd').subarray(0, 300));
  await expectRefusal(`${resume} cut.gsd`, 'cut.gsd states no steps');
  expect(files()).toEqual(['a.gsd', 'a.jostle', 'cut.gsd', 'other.gsd', 'whole.gsd']);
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
