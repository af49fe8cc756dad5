// A run that is killed, or whose disk fills, at any write goes on to the files of an unbroken run.
// tests/sweeps/killed.test.ts does this for longer runs, and for other kinds of scene.
import { beforeEach, test } from 'vitest';
import { SCENE, expectAllGoOn, fullDisksOf, killsOf } from './breaks.js';
import { succeed, useScratchFolder, write } from './harness.js';

useScratchFolder();
beforeEach(() => write('scene.json', SCENE));

test('a new run, killed, takes up its unfinished files and not those of an older run', async () => {
  const flags = '--every 20 --out a.gsd --log log.csv --hits hits.csv';
  await succeed(`run scene.json --seed 9 --steps 40 --backend reference --out a.jostle ${flags}`);
  await expectAllGoOn('scene.json', '--steps 20', flags, killsOf);
});

test('a resumed run, on a full disk, goes on again', async () => {
  const flags = '--every 20 --out a.csv --out a.dump --out f{step}.xyz --log log.csv';
  await succeed(`run scene.json --steps 20 --backend reference --out a.jostle ${flags}`);
  await expectAllGoOn('a.jostle', '--steps 20', flags, fullDisksOf);
});

test('a new run on a full disk goes on, also where rows and frames fall apart', () =>
  expectAllGoOn('scene.json', '--steps 7', '--every 3 --log-every 2 --out a.xyz --log log.csv', fullDisksOf));

test('a run that is killed after its last, shorter step goes on', () =>
  expectAllGoOn(
    'scene.json',
    '--time 0.1',
    '--every 1000 --out a.xyz --out c{step}.jostle --log log.csv',
    killsOf,
  ));
