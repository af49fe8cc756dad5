import { chmodSync, lstatSync, statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createSimulation, presets, readParticles } from '../../src/node.js';
import {
  SMALL,
  files,
  json,
  read,
  rowsOf,
  start,
  stepsIn,
  succeed,
  sum,
  until,
  useScratchFolder,
  write,
} from './harness.js';

useScratchFolder();

test('a run is 1,000 steps of grid, and prints what the library measures', async () => {
  const simulation = await createSimulation(presets.gas({ count: 100 }), { backend: 'cpu' });
  await simulation.resetAverages();
  await simulation.step(1000);
  const expected = await simulation.measure();
  expect(await json(`run ${SMALL}`)).toEqual({ ...expected, method: 'grid', msPerStep: expect.any(Number) });
  const { stdout, stderr } = await succeed(`run ${SMALL}`);
  expect(stdout).toMatch(new RegExp(`^100 discs, 1,000 steps, grid on the CPU\n[^]*hash +${expected.hash}`));
  expect(stderr).toBe('');
});

test('the counters leave out the warm-up', async () => {
  const [first, whole] = [await json(`run ${SMALL} --steps 30`), await json(`run ${SMALL} --steps 50`)];
  expect(await json(`run ${SMALL} --warmup 30 --steps 20`)).toMatchObject({
    step: 50,
    hash: whole.hash,
    collisions: whole.collisions - first.collisions,
  });
});

test('a file of x, y and radius runs on the GPU to the same file as on the CPU', async () => {
  write('discs.csv', 'x,y,radius\n1,1,0.5\n3,1,0.4\n2,3,0.6\n');
  const line = 'run discs.csv --temperature 1 --steps 50';
  const { stderr } = await succeed(`${line} --backend cpu --out cpu.csv`);
  expect(stderr).toContain('no box');
  expect(await json(`${line} --backend gpu --out gpu.csv`)).toMatchObject({ backend: 'gpu', count: 3 });
  expect(read('gpu.csv')).toMatch(/^id,x,y,vx,vy,radius,mass,type\n0,.*\n1,.*\n2,.*\n$/);
  expect(read('gpu.csv')).toBe(read('cpu.csv'));
});

test('warnings, also those about the file, go to stderr and into the JSON', async () => {
  write('discs.csv', 'x,y,radius\n1,1,0.5\n3,1,0.5\n');
  const { stdout, stderr } = await succeed('run discs.csv --radius 2 --backend cpu --json');
  const { warnings } = JSON.parse(stdout);
  expect(warnings).toHaveLength(2);
  for (const { message } of warnings) expect(stderr).toContain(message);
  expect(stderr).toMatch(/--temperature.*--gravity/);
});

test.each(['grid', 'neighbors', 'stochastic'])('%s resumes from a checkpoint, in place', async (method) => {
  const flags = `--method ${method} --backend cpu`;
  await succeed(`run gas --count 100 ${flags} --steps 30 --out a.jostle`);
  const resumed = await json(`run a.jostle ${flags} --steps 20 --out a.jostle`);
  expect(resumed).toMatchObject({
    step: 50,
    hash: (await json(`run gas --count 100 ${flags} --steps 50`)).hash,
  });
  expect((await json(`run a.jostle ${flags} --steps 0`)).hash).toBe(resumed.hash);
});

test('--every gives each format the start, every nth step and the end', async () => {
  await succeed(
    `run ${SMALL} --warmup 5 --steps 25 --every 10 --out t.csv --out t.xyz --out T.DUMP --out f{step}.csv --out c.jostle`,
  );
  expect(files()).toEqual([
    'T.DUMP',
    'c.jostle',
    'f15.csv',
    'f25.csv',
    'f30.csv',
    'f5.csv',
    't.csv',
    't.xyz',
  ]);
  expect(read('t.csv')).toMatch(/^step,time,id,x,y,/);
  expect(stepsIn('t.csv')).toEqual([5, 15, 25, 30]);
  expect(rowsOf('f15.csv')).toEqual(rowsOf('t.csv').slice(100, 200));
  for (const name of ['t.xyz', 'T.DUMP']) {
    const { frames, scene } = readParticles(read(name), { frame: 1 });
    expect(frames).toBe(4);
    expect([...scene.discs.x]).toEqual(rowsOf('f15.csv').map(({ x }) => x));
  }
  expect((await json('run c.jostle --backend cpu --steps 0')).step).toBe(30);
});

test('--steps 0 converts a frame', async () => {
  await succeed(`run ${SMALL} --steps 20 --every 10 --out t.xyz`);
  await succeed(`run ${SMALL} --steps 20 --out direct.csv`);
  await succeed('run t.xyz --frame -1 --dt 0.05 --steps 0 --backend cpu --out converted.csv');
  expect(read('converted.csv')).toBe(read('direct.csv'));
});

test('a replaced file keeps its permissions, and a link stays a link', async () => {
  write('real.csv', 'old');
  chmodSync('real.csv', 0o600);
  symlinkSync('real.csv', 'link.csv');
  await succeed(`run ${SMALL} --steps 0 --out link.csv`);
  expect(lstatSync('link.csv').isSymbolicLink()).toBe(true);
  expect(statSync('real.csv').mode & 0o777).toBe(0o600);
  expect(rowsOf('real.csv')).toHaveLength(100);
});

test('each row of the log covers the steps since the row before', async () => {
  const line = `run ${SMALL} --boundary wall --warmup 5`;
  const run = await json(`${line} --steps 50 --log log.csv --log-every 20`);
  const rows = rowsOf('log.csv');
  expect(rows.map(({ step, steps }) => [step, steps])).toEqual([
    [25, 20],
    [45, 20],
    [55, 10],
  ]);
  expect(sum(rows.map((row) => row.collisions))).toBe(run.collisions);
  expect(run.wallPressure.left).toBeGreaterThan(0);
  expect(sum(rows.map((row) => row.wallPressureLeft * row.steps)) / 50).toBeCloseTo(
    run.wallPressure.left,
    10,
  );
  expect(rows[2]).toMatchObject({ momentumX: run.momentum[0], momentumY: run.momentum[1], area: run.area });
  expect(Object.keys(rows[0])).toEqual(
    expect.arrayContaining(Object.keys(run).filter((key) => typeof run[key] === 'number')),
  );
  expect(rows.flatMap(Object.values).every(Number.isFinite)).toBe(true);
  expect((await json(`${line} --steps 50`)).hash).toBe(run.hash);
});

test('a log has a hundred rows unless told otherwise', async () => {
  await succeed(`run ${SMALL} --log log.csv`);
  expect(rowsOf('log.csv')).toHaveLength(100);
});

test('a long run shows a progress bar on a terminal', async () => {
  const { host, text, ended } = start(`run ${SMALL} --steps 1e12 --json`, { isTTY: true });
  await until(() => /\[-+\] 0% {2}\d+\/1000000000000 steps, [\d,]+ h left/.test(text.stderr));
  host.emit('SIGINT');
  expect((await ended).stdout).not.toContain('%');
});
