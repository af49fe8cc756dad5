// Outputs that are no plain file.
import { lstatSync, mkdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SMALL, expectRefusal, launch, read, rowsOf, succeed, useScratchFolder, write } from './harness.js';

useScratchFolder();

test.each([
  ['/dev/stdout', '>>', /^old\nstep,.*\n1,.*\n100 discs/],
  ['/dev/stdout', '>', /^step,.*\n1,.*\n100 discs/],
  ['/dev/fd/7', '7>>', /^old\nstep,.*\n1,.*\n$/],
])('`--log %s %s all.csv` writes where the shell has pointed it', async (name, redirect, expected) => {
  write('all.csv', 'old\n');
  const { code } = await launch(`run ${SMALL} --steps 1 --log ${name}`, { shell: `"$@" ${redirect} all.csv` })
    .ended;
  expect([code, read('all.csv')]).toEqual([0, expect.stringMatching(expected)]);
});

test('/dev/stdout reaches a program that has spawned the command and reads slowly', async () => {
  const { child, ended } = launch(`run ${SMALL} --steps 0 --fields /dev/stdout --bins 150`);
  child.stdout.once('data', () => {
    child.stdout.pause();
    setTimeout(() => child.stdout.resume(), 200);
  });
  const { code, stdout } = await ended;
  expect([code, stdout.match(/^[\d.]+,/gm).length]).toEqual([0, 150 * 150]);
});

test('links to a file that is yet to be made are followed', async () => {
  mkdirSync('data');
  symlinkSync('data/middle.csv', 'link.csv');
  symlinkSync('real.csv', 'data/middle.csv');
  await expectRefusal(`run ${SMALL} --out link.csv --log data/real.csv`, 'two outputs');
  await succeed(`run ${SMALL} --steps 0 --out link.csv`);
  expect(['link.csv', 'data/middle.csv'].every((name) => lstatSync(name).isSymbolicLink())).toBe(true);
  expect(rowsOf('data/real.csv')).toHaveLength(100);
});

test.each([
  ['gone/a.csv', 'its folder does not exist'],
  ['link.csv', 'too many symbolic links'],
])('a link to %s is refused before the run', async (target, words) => {
  symlinkSync(target, 'link.csv');
  await expectRefusal(`run ${SMALL} --steps 1e15 --out link.csv`, words);
});
