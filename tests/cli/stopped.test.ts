// Commands that are stopped halfway keep what they have.
import { expect, onTestFinished, test, vi } from 'vitest';
import { Simulation } from '../../src/simulation/simulation.js';
import { SMALL, files, json, launch, start, stepsIn, until, useScratchFolder } from './harness.js';

useScratchFolder();

test('a closed terminal ends a run as SIGTERM does', async () => {
  const { child, ended } = launch(`run ${SMALL} --steps 1e15 --every 1e12 --out a.jostle --out a.csv`);
  await until(() => files().includes('a.jostle'));
  child.kill('SIGHUP');
  expect((await ended).code).toBe(129);
  expect(files()).toEqual(['a.csv', 'a.jostle']);
  expect(stepsIn('a.csv').at(-1)).toBe((await json('run a.jostle --backend cpu --steps 0')).step);
});

/** Runs the line, and calls `trouble` as the method "neighbors" is about to step. */
function troubled(line, trouble) {
  const { step } = Simulation.prototype;
  const spy = vi.spyOn(Simulation.prototype, 'step').mockImplementation(async function (steps) {
    if (this.method === 'neighbors') trouble(host);
    return step.call(this, steps);
  });
  onTestFinished(() => spy.mockRestore());
  const { host, ended } = start(line);
  return ended;
}

const ctrlC = (host) => host.emit('SIGINT');
const BENCH = 'bench --count 50 --steps 2 --backends cpu --methods grid,neighbors,stochastic';

test('an interrupted bench prints the runs that it has', async () => {
  expect(await troubled(BENCH, ctrlC)).toEqual({
    code: 130,
    stdout: expect.stringMatching(/\n50 +grid /),
    stderr: expect.stringContaining('1 of 3'),
  });
});

test('a bench that fails prints the runs that it has, and those that it left out', async () => {
  const line =
    'bench --count 100000 --steps 7 --repeats 1 --backends cpu --methods brute,grid,neighbors --json';
  const { code, stdout, stderr } = await troubled(line, () => expect.fail('broken'));
  expect([code, stderr]).toEqual([1, expect.stringMatching(/error: broken\n$/)]);
  expect(JSON.parse(stdout)).toMatchObject({ runs: [{ method: 'grid' }], skipped: [{ method: 'brute' }] });
});

test('an interrupted verify prints the runs that it has, and no verdict', async () => {
  expect(await troubled('verify gas --count 50 --steps 2 --methods grid,neighbors', ctrlC)).toEqual({
    code: 130,
    stdout: expect.stringMatching(/\ngrid +CPU .*\ngrid +GPU .*\n$/),
    stderr: expect.stringContaining('no verdict'),
  });
});
