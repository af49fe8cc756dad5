// Breaks a run at each of its writes, as a kill or a full disk would, and resumes it.
import fs from 'node:fs';
import { expect, onTestFinished, vi } from 'vitest';
import { files, jostle, json, succeed } from './harness.js';

const real = { ...fs };

/** It starts empty, so that its count changes, and its steps differ in length. */
export const SCENE = {
  box: { width: 6, height: 6 },
  dt: 'auto',
  gravity: [0, -20],
  emitters: [{ region: [1, 1, 5, 3], rate: 30, velocity: [3, -9] }],
};
export const ALL =
  '--out a.csv --out a.xyz --out a.dump --out a.gsd --out f{step}.xyz --log log.csv --hits hits.csv';

const snapshot = () => Object.fromEntries(files().map((name) => [name, real.readFileSync(name, 'latin1')]));

function restore(contents) {
  for (const name of files()) real.rmSync(name);
  for (const [name, text] of Object.entries(contents)) real.writeFileSync(name, text, 'latin1');
}

/** A resumed run builds its neighbour list anew, so it also counts its work differently. */
function withoutTimings({ 'log.csv': log, ...rest }) {
  const rows = log.split('\n').map((line) => line.split(','));
  const hasList = rows.slice(1).some((cells) => cells[rows[0].indexOf('rebuilds')] > 0);
  const ofWork = hasList ? ['msPerStep', 'checks', 'rebuilds'] : ['msPerStep'];
  return { ...rest, log: rows.map((cells) => cells.filter((_, k) => !ofWork.includes(rows[0][k])).join()) };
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
export async function killsOf(line) {
  const states = [];
  await troubled(line, () => states.push(snapshot()));
  return states;
}

/** The same for a disk that is full from some write on. */
export async function fullDisksOf(line) {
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
export async function expectAllGoOn(input, length, flags, breaksOf) {
  vi.spyOn(fs, 'fsyncSync').mockImplementation(() => {});
  onTestFinished(() => void vi.restoreAllMocks());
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
