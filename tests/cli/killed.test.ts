// A run that is killed, or whose disk fills, at any write goes on to the files of an unbroken run.
import fs from 'node:fs';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { files, jostle, json, succeed, useScratchFolder, write } from './harness.js';

useScratchFolder();

const real = { ...fs };
beforeEach(() => void vi.spyOn(fs, 'fsyncSync').mockImplementation(() => {}));
afterEach(() => void vi.restoreAllMocks());

/** It starts empty, so that its count changes, and its steps differ in length. */
const SCENE = {
  box: { width: 6, height: 6 },
  dt: 'auto',
  gravity: [0, -20],
  emitters: [{ region: [1, 1, 5, 3], rate: 30, velocity: [3, -9] }],
};
const ALL =
  '--out a.csv --out a.xyz --out a.dump --out a.gsd --out f{step}.xyz --log log.csv --hits hits.csv';

const snapshot = () => Object.fromEntries(files().map((name) => [name, real.readFileSync(name, 'latin1')]));

function restore(contents) {
  for (const name of files()) real.rmSync(name);
  for (const [name, text] of Object.entries(contents)) real.writeFileSync(name, text, 'latin1');
}

function withoutTimings({ 'log.csv': log, ...rest }) {
  const rows = log.split('\n').map((line) => line.split(','));
  return { ...rest, log: rows.map((cells) => cells.toSpliced(rows[0].indexOf('msPerStep'), 1).join()) };
}

/** Calls `trouble` halfway through each write to a file, and before each other change to the folder. */
async function troubled(line, trouble) {
  let isInside = false;
  const meet = () => {
    isInside = true;
    try {
      trouble();
    } finally {
      isInside = false;
    }
  };
  const spies = [
    vi.spyOn(fs, 'writeSync').mockImplementation((descriptor, bytes, offset = 0, _, at) => {
      if (isInside || typeof bytes === 'string') return real.writeSync(descriptor, bytes, offset, _, at);
      if (offset > 0) meet();
      return real.writeSync(descriptor, bytes, offset, offset ? undefined : Math.ceil(bytes.length / 2), at);
    }),
    ...['renameSync', 'ftruncateSync'].map((name) =>
      vi.spyOn(fs, name).mockImplementation((...args) => (meet(), real[name](...args))),
    ),
  ];
  const result = await jostle(line);
  for (const spy of spies) spy.mockRestore();
  return result;
}

/** Each state in which a kill could leave the folder. */
async function killsOf(line) {
  const states = [];
  await troubled(line, () => states.push(snapshot()));
  return states;
}

/** The same for a disk that is full from some write on. */
async function fullDisksOf(line) {
  const [before, states] = [snapshot(), []];
  for (let first = 0; ; first++) {
    restore(before);
    let writes = 0;
    const { code } = await troubled(line, () => {
      if (writes++ >= first) throw Object.assign(new Error('full'), { code: 'ENOSPC', errno: -28 });
    });
    if (code === 0) return states;
    expect(code).toBe(1);
    states.push(snapshot());
  }
}

/** Runs the line unbroken, and then takes each broken state that has a new checkpoint to the same end. */
async function expectAllGoOn(input, length, flags, breaksOf) {
  const line = `run ${input} ${length} --backend reference --out a.jostle ${flags}`;
  const before = snapshot();
  const { step: end, time } = await json(line);
  const unbroken = withoutTimings(snapshot());
  restore(before);
  const states = (await breaksOf(line)).filter(
    (state) => input === 'a.jostle' || state['a.jostle'] !== before['a.jostle'],
  );
  expect(states.length).toBeGreaterThan(10);
  for (const state of states) {
    restore(state);
    const now = await json('run a.jostle --backend reference --steps 0');
    const rest = length.includes('time') ? `--time ${time - now.time}` : `--steps ${end - now.step}`;
    await succeed(`run a.jostle ${rest} --backend reference --out a.jostle ${flags}`);
    expect(withoutTimings(snapshot())).toEqual(unbroken);
  }
}

beforeEach(() => write('scene.json', SCENE));

test('a new run, killed, takes up its unfinished files and not those of an older run', async () => {
  const flags = `--every 20 --log-every 10 ${ALL}`;
  await succeed(`run scene.json --seed 9 --steps 60 --backend reference --out a.jostle ${flags}`);
  for (const name of files()) if (name.startsWith('f')) fs.rmSync(name);
  await expectAllGoOn('scene.json', '--steps 35', flags, killsOf);
});

test.each([
  ['killed', killsOf],
  ['on a full disk', fullDisksOf],
])('a resumed run, %s, goes on again', async (_, breaksOf) => {
  const flags = `--every 20 ${ALL}`;
  await succeed(`run scene.json --steps 20 --backend reference --out a.jostle ${flags}`);
  await expectAllGoOn('a.jostle', '--steps 20', flags, breaksOf);
});

test('a new run on a full disk goes on, also where rows and frames fall apart', () =>
  expectAllGoOn(
    'scene.json',
    '--steps 13',
    '--every 3 --log-every 2 --out a.xyz --log log.csv',
    fullDisksOf,
  ));

test('a run that is killed after its last, shorter step goes on', () =>
  expectAllGoOn('scene.json', '--time 0.3', '--every 1000 --out a.xyz --out a.gsd --log log.csv', killsOf));
