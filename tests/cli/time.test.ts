import { expect, test } from 'vitest';
import { SMALL, expectRefusal, json, stepsIn, useScratchFolder } from './harness.js';

useScratchFolder();

test('--time takes whole steps, and a resumed run takes up the rest', async () => {
  expect(await json(`run ${SMALL} --time 1.03 --every 8 --log log.csv --out a.jostle`)).toMatchObject({
    step: 20,
  });
  expect(stepsIn('log.csv').slice(-3)).toEqual([8, 16, 20]);
  const { hash } = await json('run a.jostle --backend cpu --time 0.97');
  expect(hash).toBe((await json(`run ${SMALL} --steps 40`)).hash);
});

test('with --dt auto it ends on that time, whatever is written on the way', async () => {
  const line = 'run piston --count 100 --backend cpu --dt AUTO --time 12.34';
  const { time, hash } = await json(line);
  expect(time).toBeCloseTo(12.34, 9);
  expect((await json(`${line} --every 7 --out film.xyz`)).hash).toBe(hash);
});

test('bad flags for time are refused', async () => {
  await expectRefusal(`run ${SMALL} --dt fast`, '--dt must be a positive number or auto');
  await expectRefusal(`run ${SMALL} --time 1 --steps 5`, 'cannot be used with');
  await expectRefusal(`run ${SMALL} --time 1e300`, '--time goes past step');
});
