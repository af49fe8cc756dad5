// Runs with every kind of output, broken at every write.
import { beforeEach, describe, test } from 'vitest';
import { ALL, SCENE, expectAllGoOn, fullDisksOf, killsOf } from '../cli/breaks.js';
import { succeed, useScratchFolder, write } from '../cli/harness.js';

useScratchFolder();

describe.each([
  ['hard discs', {}],
  ['soft grains', { friction: 0.5, restitution: 0.5, fill: [{ count: 6 }] }],
  ['the stochastic method', { method: 'stochastic', fill: [{ count: 20 }] }],
])('a run of %s', (_, keys) => {
  beforeEach(() => write('scene.json', { ...SCENE, ...keys }));

  describe.each([
    ['is killed', killsOf],
    ['fills its disk', fullDisksOf],
  ])('that %s', (_, breaksOf) => {
    test('goes on', () =>
      expectAllGoOn('scene.json', '--steps 35', `--every 20 --log-every 10 ${ALL}`, breaksOf));

    test('goes on to its time', () =>
      expectAllGoOn(
        'scene.json',
        '--time 0.1',
        '--every 1000 --out a.xyz --out a.gsd --log log.csv',
        breaksOf,
      ));

    test('goes on again', async () => {
      await succeed(`run scene.json --steps 20 --backend reference --out a.jostle --every 20 ${ALL}`);
      await expectAllGoOn('a.jostle', '--steps 20', `--every 20 ${ALL}`, breaksOf);
    });
  });
});
