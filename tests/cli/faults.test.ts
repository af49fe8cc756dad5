import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { openDevice } from '../../src/node.js';
import {
  SMALL,
  files,
  json,
  launch,
  read,
  rowsOf,
  start,
  stepsIn,
  sum,
  until,
  useScratchFolder,
  write,
} from './harness.js';

useScratchFolder();

const hasFile = (pattern) => files().some((name) => pattern.test(name));

/** Files may grow to 32 kB or 64 kB, as the shell counts its blocks. A write past that fails as on a full disk. */
const SMALL_DISK = { shell: 'ulimit -f 64; exec "$@"' };

test('Ctrl-C, even twice as under npx, writes every output at one whole step', async () => {
  write('t.csv', 'old');
  const outputs = '--every 1e12 --out t.csv --out c.jostle --log log.csv --speeds s.csv';
  const { child, ended } = launch(`run ${SMALL} --steps 1e15 --json ${outputs}`);
  await until(() => hasFile(/^c\.jostle$/));
  expect(read('t.csv')).toBe('old');
  child.kill('SIGINT');
  child.kill('SIGINT');
  const { code, stdout, stderr } = await ended;
  const { step, hash } = JSON.parse(stdout);
  expect(code).toBe(130);
  expect(stderr).toContain('Interrupted at step');
  expect(files()).toEqual(['c.jostle', 'log.csv', 's.csv', 't.csv']);
  expect([stepsIn('t.csv').at(-1), stepsIn('log.csv').at(-1)]).toEqual([step, step]);
  expect(await json('run c.jostle --backend cpu --steps 0')).toMatchObject({ step, hash });
  expect((await json(`run ${SMALL} --steps ${step}`)).hash).toBe(hash);
});

test('SIGTERM during the warm-up still leaves a checkpoint', async () => {
  const { host, ended } = start(`run ${SMALL} --warmup 1e15 --out c.jostle --json`);
  await until(() => host.listenerCount('SIGTERM'));
  host.emit('SIGTERM');
  const { code, stdout } = await ended;
  expect(code).toBe(143);
  expect((await json('run c.jostle --backend cpu --steps 0')).hash).toBe(JSON.parse(stdout).hash);
});

test('a lost device exits 1 and leaves the last whole outputs', async () => {
  // A device of its own, so that other tests keep their compiled shaders.
  const device = await openDevice({ adapter: 'low-power' });
  const outputs = '--every 2 --out t.csv --out c.jostle --out f{step}.xyz --log log.csv --speeds s.csv';
  const { ended } = start(`run gas --count 100 --adapter low-power --steps 1e15 ${outputs}`);
  await until(() => hasFile(/^f6\.xyz$/));
  device.destroy();
  expect(await ended).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^error: .*lost.*\n$/),
  });
  expect(hasFile(/part$/)).toBe(false);
  expect(rowsOf('t.csv')).toHaveLength(100 * stepsIn('t.csv').length);
  expect(stepsIn('log.csv')[0]).toBe(2);
  const speeds = rowsOf('s.csv');
  expect(sum(speeds.map(({ density }) => density)) * 2 * speeds[0].speed).toBeCloseTo(1, 9);
  const { step, hash } = await json('run c.jostle --backend cpu --steps 0');
  expect(step).toBeGreaterThanOrEqual(4);
  expect((await json(`run ${SMALL} --steps ${step}`)).hash).toBe(hash);
});

test(
  'Node exits by itself, even with a simulation on the GPU that was never destroyed',
  { tags: 'soak' },
  () => {
    const library = JSON.stringify(new URL('../../dist/node.js', import.meta.url));
    const program = `const { createSimulation, presets } = await import(${library});
    const simulation = await createSimulation(presets.gas({ count: 9 }), { backend: 'gpu' });
    await simulation.step(3);
    console.log(simulation.settings.step);`;
    const options = { encoding: 'utf8', timeout: 200_000 } as const;
    expect(spawnSync(process.execPath, ['--input-type=module', '-e', program], options)).toMatchObject({
      status: 0,
      stdout: '3\n',
    });
  },
);

test('a full disk is reported, and spoils neither the old file nor the other outputs', async () => {
  write('a.csv', 'old');
  const line = 'run gas --count 5000 --backend cpu --steps 1 --out a.csv --speeds s.csv';
  expect(await launch(line, SMALL_DISK).ended).toEqual({
    code: 1,
    stdout: '',
    stderr: 'error: Cannot write a.csv: file too large.\n',
  });
  expect(files()).toEqual(['a.csv', 's.csv']);
  expect(read('a.csv')).toBe('old');
});

test('a trajectory that fills the disk keeps its whole frames beside the old file', async () => {
  write('t.csv', 'old');
  const { code, stderr } = await launch(`run ${SMALL} --steps 1e15 --every 1 --out t.csv`, SMALL_DISK).ended;
  const [, part] = files();
  expect(code).toBe(1);
  expect(stderr).toContain(part);
  expect(read('t.csv')).toBe('old');
  expect(stepsIn(part).length).toBeGreaterThan(1);
  expect(rowsOf(part)).toHaveLength(100 * stepsIn(part).length);
});

test.each([
  ['a slow reader gets all of it', '"$@" | (sleep 1; wc -l)', String(1 + (500 * 499) / 2), /^$/],
  ['a reader that leaves ends it quietly', '("$@"; echo "exit $?" >&2) | head -1', 'i,j', /^exit 0\n$/],
  [
    'a full disk is reported',
    'ulimit -f 64; "$@" > out; echo $?',
    '1',
    /^error: Cannot write to stdout: .*\n$/,
  ],
])('of long output, %s', async (_, shell, printed, complaint) => {
  write('heap.json', { box: { width: 9, height: 9 }, discs: Array(500).fill({ x: 4, y: 4 }) });
  const { stdout, stderr } = await launch('pairs heap.json --backend cpu', { shell }).ended;
  expect(stdout.trim()).toBe(printed);
  expect(stderr).toMatch(complaint);
});

test('a log can go down a pipe', async () => {
  const { stdout } = await launch(`run ${SMALL} --steps 2 --log /dev/stdout`, { shell: '"$@" | cat' }).ended;
  expect(stdout).toMatch(/^step,time,.*\n1,.*\n2,.*\n100 discs/);
});

test('Ctrl-C does not wait for a step where there is nothing to save', async () => {
  const { child, text, ended } = launch('run gas --count 500000 --method brute --backend cpu --adapter any');
  await until(() => text.stderr);
  child.kill('SIGINT');
  await ended;
  expect(child.signalCode).toBe('SIGINT');
});
