// What a run does with the files that an earlier run left.
import { copyFileSync, truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  SMALL,
  expectRefusal,
  files,
  jostle,
  launch,
  read,
  rowsOf,
  start,
  stepsIn,
  succeed,
  until,
  useScratchFolder,
  write,
} from './harness.js';

useScratchFolder();

const TEXTS = ['csv', 'xyz', 'dump'];
const KINDS = [...TEXTS, 'gsd'];
const outputs = (name) =>
  `--every 10 --out ${name}.jostle ${KINDS.map((kind) => `--out ${name}.${kind}`).join(' ')} --log ${name}.log`;
const RESUME = 'run a.jostle --backend cpu';
const contents = () => Object.fromEntries(files().map((name) => [name, read(name)]));

/** A refusal that came after the steps would never come. */
async function expectUntouched(line, words) {
  const before = contents();
  await expectRefusal(`${line} --steps 1e15`, words);
  expect(contents()).toEqual(before);
}

describe('a run from a checkpoint', () => {
  test('continues trajectories and logs, to the files of one long run', async () => {
    await succeed(`run ${SMALL} --steps 50 ${outputs('whole')}`);
    await succeed(`run ${SMALL} --steps 20 ${outputs('a')}`);
    for (const steps of [10, 0, 20]) await succeed(`${RESUME} --steps ${steps} ${outputs('a')}`);
    for (const kind of KINDS) expect(read(`a.${kind}`)).toBe(read(`whole.${kind}`));
    const counts = (name) => rowsOf(name).map((row) => [row.step, row.collisions, row.kineticEnergy]);
    expect(counts('a.log')).toEqual(counts('whole.log'));
    expect(files().join()).not.toContain('part');
  });

  test('continues after a warm-up, with another dt, and frames of over a chunk', async () => {
    await succeed(`run gas --count 1500 --backend cpu --steps 1 ${outputs('a')}`);
    await succeed(`${RESUME} --warmup 2 --steps 1 --dt 0.01 ${outputs('a')}`);
    expect([stepsIn('a.csv'), stepsIn('a.log')]).toEqual([
      [0, 1, 3, 4],
      [1, 4],
    ]);
    expect(read('a.xyz').match(/step=\d+/g)).toEqual(['step=0', 'step=1', 'step=3', 'step=4']);
  });

  test('continues with another method', async () => {
    await succeed(`run ${SMALL} --steps 10 ${outputs('a')}`);
    await succeed(`${RESUME} --steps 10 --method stochastic ${outputs('a')}`);
    expect(stepsIn('a.csv')).toEqual([0, 10, 20]);
  });

  test('refuses the files of another run, or of another course from here, and names --overwrite', async () => {
    await succeed(`run ${SMALL} --steps 20 ${outputs('a')}`);
    await succeed(`run ${SMALL} --steps 10 ${outputs('short')}`);
    await succeed(`run ${SMALL} --steps 20 --seed 2 ${outputs('other')}`);
    const turn = '--set events.0={"step":25,"set":{"gravity":[0,-1]}}';
    await succeed(
      `run ${SMALL} --steps 30 ${turn} ${outputs('turned')} --out f{step}.xyz --hits turned.hits`,
    );
    write('notes.txt', 'mine');
    const flagFor = (name) => (name.endsWith('log') ? `--log ${name}` : `--every 10 --out ${name}`);
    const cases = [
      ...[...KINDS, 'log'].flatMap((kind) => [
        [flagFor(`short.${kind}`), `short.${kind} ends at step 10`],
        [flagFor(`other.${kind}`), `other.${kind} is of another run`],
        [flagFor(`turned.${kind}`), `turned.${kind} has step 30 of another run`],
      ]),
      ...KINDS.map((kind) => [`--out a.${kind}`, 'only a run with --every']),
      ['--log a.csv', 'other columns'],
      ['--hits a.csv', 'other columns'],
      ['--hits turned.hits', 'of another run'],
      ['--log notes.txt', 'notes.txt states no steps'],
      ['--every 10 --out f{step}.xyz', 'f30.xyz has step 30 of another run'],
    ];
    for (const [flags, words] of cases) await expectUntouched(`${RESUME} ${flags}`, words);
    expect((await jostle(`${RESUME} --log notes.txt`)).stderr).toContain('add --overwrite');
  });

  test('rewrites its own later frames, but drops none that it would not reach', async () => {
    await succeed(`run ${SMALL} --steps 20 --out a.jostle`);
    await succeed(`run ${SMALL} --steps 50 ${outputs('b')}`);
    const [before, line] = [contents(), `${RESUME} --every 10 --out b.xyz --out b.gsd`];
    await expectRefusal(`${line} --steps 10`, 'b.xyz ends at step 50');
    expect(contents()).toEqual(before);
    await succeed(`${line} --steps 30`);
    expect(contents()).toEqual(before);
  });

  test('writes the frame of its own step again, if that is torn', async () => {
    await succeed(`run ${SMALL} --steps 20 ${outputs('a')}`);
    const before = contents();
    for (const kind of TEXTS) truncateSync(`a.${kind}`, before[`a.${kind}`].length - 200);
    await succeed(`${RESUME} --steps 0 ${outputs('a')}`);
    expect(contents()).toEqual(before);
  });

  test('with --overwrite loses only what it cannot continue', async () => {
    await succeed(`run ${SMALL} --steps 20 --out a.jostle`);
    await succeed(`run ${SMALL} --steps 90 --every 10 --out a.csv`);
    await succeed(`run ${SMALL} --steps 20 --seed 2 --every 10 --log a.log`);
    const { stderr } = await succeed(`${RESUME} --steps 10 --gravity 0,1 ${outputs('a')} --overwrite`);
    expect(stderr).toMatch(/a.csv ends at step 90 and a.log is of another run/);
    expect([stepsIn('a.csv'), stepsIn('a.log')]).toEqual([[0, 10, 20, 30], [30]]);
  });

  test('continues the log of soft grains', async () => {
    await succeed(`run ${SMALL} --friction 0.5 --steps 10 ${outputs('a')}`);
    await succeed(`${RESUME} --steps 10 ${outputs('a')}`);
    expect(stepsIn('a.log')).toEqual([10, 20]);
  });

  test('adds to a series, and replaces a file of one state', async () => {
    await succeed(`run ${SMALL} --steps 10 --every 10 --out a.jostle --out f{step}.xyz`);
    const first = read('f10.xyz');
    await succeed(`${RESUME} --steps 10 --every 10 --out f{step}.xyz`);
    expect([files(), read('f10.xyz')]).toEqual([['a.jostle', 'f0.xyz', 'f10.xyz', 'f20.xyz'], first]);
    await succeed(`${RESUME} --steps 1 --out f20.xyz`);
    expect(read('f20.xyz')).toContain('step=11 ');
  });

  test('leaves only whole frames in a trajectory when the disk fills', async () => {
    await succeed(`run ${SMALL} --steps 0 --every 1 --out a.jostle --out a.csv`);
    const line = `${RESUME} --steps 1e15 --every 1 --out a.csv`;
    expect((await launch(line, { shell: 'ulimit -f 64; exec "$@"' }).ended).code).toBe(1);
    const steps = stepsIn('a.csv');
    expect(steps.slice(0, 2)).toEqual([0, 1]);
    expect(rowsOf('a.csv')).toHaveLength(100 * steps.length);
  });
});

test('a fresh run replaces its outputs', async () => {
  await succeed(`run ${SMALL} --steps 0 --out discs.xyz`);
  for (const input of [SMALL, 'discs.xyz --backend cpu']) {
    for (const steps of [30, 20])
      await succeed(`run ${input} --steps ${steps} ${outputs('a')} --out f{step}.csv`);
    expect([stepsIn('a.csv'), stepsIn('a.log')]).toEqual([
      [0, 10, 20],
      [10, 20],
    ]);
  }
});

describe('a run from a frame', () => {
  test.each([
    ['f20.xyz --every 10 --out f{step}.xyz', 'starts again at step 0, but f0.xyz is a frame'],
    ['f0.xyz --every 10 --out ./f{step}.xyz', 'f0.xyz is a frame'],
    ['copy.xyz --every 10 --out f{step}.xyz', 'f0.xyz is a frame'],
    ['f20.xyz --every 10 --out a.dump', 'a.dump holds a run up to step 20'],
    ['a.csv --frame -1 --log a.log', 'a.log holds a run up to step 20'],
  ])('`%s` does not start again over the run that it came from', async (line, words) => {
    await succeed(`run ${SMALL} --steps 20 ${outputs('a')} --out f{step}.xyz`);
    copyFileSync('f20.xyz', 'copy.xyz');
    await expectUntouched(`run ${line} --backend cpu`, words);
    await succeed(`run ${line} --backend cpu --steps 10 --overwrite`);
  });

  test('may replace that one frame', async () => {
    await succeed(`run ${SMALL} --steps 20 --out f.xyz`);
    await succeed('run f.xyz --backend cpu --steps 10 --every 10 --out f.xyz');
    expect(read('f.xyz').match(/step=\d+/g)).toEqual(['step=0', 'step=10']);
  });

  test.each([
    ['--out a.xyz', 'whose 3 frames --out would replace'],
    ['--speeds a.xyz', 'is the input'],
  ])('on stdin is guarded against `%s`', async (flags, words) => {
    await succeed(`run ${SMALL} --steps 20 ${outputs('a')}`);
    const stdin = read('a.xyz');
    const { code, stderr } = await jostle(`run - --backend cpu ${flags}`, { stdin });
    expect([code, stderr, read('a.xyz')]).toEqual([2, expect.stringContaining(words), stdin]);
  });
});

test.each([SMALL, 'a.jostle --backend cpu'])(
  'Ctrl-C in the warm-up of `%s` replaces no file',
  async (input) => {
    const flags = `${outputs('a')} --speeds s.csv`;
    await succeed(`run ${SMALL} --steps 20 ${flags}`);
    const before = contents();
    const { host, ended } = start(`run ${input} --warmup 1e15 ${flags} --out new.xyz`);
    await until(() => host.listenerCount('SIGINT'));
    host.emit('SIGINT');
    expect(await ended).toMatchObject({ code: 130, stderr: expect.stringContaining('in the warm-up') });
    expect(contents()).toEqual(before);
  },
);
