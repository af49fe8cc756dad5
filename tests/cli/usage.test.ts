import { mkdirSync, truncateSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { readBytes } from '../../src/cli/input/bytes.js';
import { LIMITS } from '../../src/node.js';
import { SMALL, expectRefusal, files, jostle, read, succeed, useScratchFolder, write } from './harness.js';

useScratchFolder();

const box = { width: 10, height: 10 };

beforeEach(() => {
  write('key.json', { box, gravty: [0, 1] });
  write('radius.json', { box, discs: [{ x: 1, y: 1, radius: -1 }] });
  write('full.json', { box, fill: [{ count: 500 }] });
  write('huge.json', { box, fill: [{ count: 16e6 }, { count: 16e6 }] });
  write('text.csv', 'x,y\n1,1\n2,two\n');
  write('film.csv', 'step,x,y\n0,1,1\n1,2,2\n');
  mkdirSync('folder.csv');
});

/** A refusal that came after the steps would never come. */
const ENDLESS = `run ${SMALL} --steps 1e15`;

test.each([
  ['walk gas', "unknown command 'walk'"],
  ['run', "missing required argument 'input'"],
  ['run gas 100', 'too many arguments'],
  ['run gas --step 3', 'Did you mean --steps?'],
  ['run gas --steps', 'argument missing'],
  ['run gas --steps ten', '--steps must be a whole number'],
  ['run gas --steps -1', 'not "-1"'],
  ['run gas --steps 0x10', 'not "0x10"'],
  ['run gas --dt=', '--dt must be a positive number'],
  ['run gas --dt 1e999', '--dt must be a positive number'],
  ['run gas --gravity -1', '--gravity must be two numbers'],
  ['run gas --method quick', '--method must be brute or grid'],
  ['run gas --packing 30', '--packing must be a number above 0 and at most 1'],
  ['run gas --radius 1', '--radius is for particle files'],
  ['run gass', 'the nearest preset is "gas"'],
  ['run constructor', 'No preset or file'],
  ['run gone.csv', 'Cannot read gone.csv: no such file'],
  ['run folder.csv', 'Cannot read folder.csv'],
  ['run key.json', '"gravty"'],
  ['run radius.json', 'discs[0].radius'],
  ['run full.json --backend cpu', 'fit'],
  ['run text.csv', 'line 3'],
  ['run gas --count 1e12', '16,777,216'],
  ['run gas --count 16e6 --method brute', 'Brute force takes at most'],
  ['verify gas --count 16e6 --methods brute', 'Brute force takes at most'],
  ...['run', 'verify', 'bench', 'pairs', 'scene'].map((name) => [`${name} huge.json`, '32,000,000 discs']),
  ['bench --counts 100,1e12', '--counts must be'],
  ['bench --counts 100 --count 100', 'cannot be used with'],
  ['bench --backends cpu --profile', '--profile'],
  ['info --adapter no-such-gpu', '"no-such-gpu"'],
  [`run ${SMALL} --steps 4e15 --warmup 4e15`, 'where a run ends'],
  [`${ENDLESS} --out a.txt`, 'must end in .csv'],
  [`${ENDLESS} --out nowhere/a.csv`, 'Cannot write nowhere/a.csv: its folder does not exist'],
  [`${ENDLESS} --out text.csv --log folder.csv`, 'it is a folder'],
  [`${ENDLESS} --out text.csv/a.csv`, 'Cannot write text.csv/a.csv'],
  [`${ENDLESS} --out a.csv --speeds ./a.csv`, 'two outputs'],
  [`${ENDLESS} --every 5 --speeds s{step}.csv`, 'Only --out takes {step}'],
  [`${ENDLESS} --every 5`, '--every needs'],
  [`${ENDLESS} --log-every 5`, '--log-every needs'],
  [`${ENDLESS} --bins 5`, '--bins needs'],
  [`${ENDLESS} --speeds s.csv --bins 5,5`, 'only for --fields'],
  [`${ENDLESS} --log -`, 'use /dev/stdout'],
  ['run film.csv --steps 0 --out ./film.csv', 'whose 2 frames --out would replace'],
  ['run text.csv --log text.csv', 'is the input'],
])('`%s` exits 2, names the cause and touches no file', async (line, words) => {
  const before = [files(), read('text.csv')];
  await expectRefusal(line, words);
  expect([files(), read('text.csv')]).toEqual(before);
});

// Sixteen million discs take over 100 MB in any form.
test.each([
  ['run billiards --method brute', 'Brute force takes at most'],
  ['run billiards --set method=brute', 'Brute force takes at most'],
  ['pairs billiards --method brute', 'Brute force takes at most'],
  ['verify billiards --methods brute', 'Brute force takes at most'],
  ['run billiards --friction 0.5 --backend gpu', 'with soft contacts'],
  ['run fill.json --backend gpu', 'with soft contacts'],
  ['verify fill.json', 'with soft contacts'],
  ['bench fill.json', 'with soft contacts'],
  ['run gas --backend cpu --fields f.csv --bins 5000', '1,048,576 bins'],
  ['run fill.json --backend cpu --method stochastic', 'cannot have soft contacts'],
])('`%s` refuses the most discs before it makes them', async (line, words) => {
  write('fill.json', { box, friction: 0.5, fill: [{ count: 9 }] });
  const before = process.memoryUsage().arrayBuffers;
  await expectRefusal(`${line} --count ${LIMITS.discs}`, words);
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(50e6);
});

test('a file past the limit is refused by its size, and a stream when it gets there', async () => {
  write('huge.csv', '');
  truncateSync('huge.csv', 500_000_001);
  await expectRefusal('run huge.csv', 'huge.csv has over 500,000,000 bytes');
  write('huge.jostle', '\x7fJOSTLE\n');
  truncateSync('huge.jostle', 2 ** 30 + 1);
  await expectRefusal('run huge.jostle', 'huge.jostle has over 1,073,741,824 bytes');
  const chunk = new Uint8Array(2 ** 24);
  const endless = {
    async *[Symbol.asyncIterator]() {
      for (;;) yield chunk;
    },
  };
  await expect(readBytes('-', endless)).rejects.toThrow('stdin has over 500,000,000 bytes');
});

test('a name cannot break a message into lines or steer the terminal', async () => {
  const { stderr } = await jostle(['run', 'a\n\x1b[2Jb.csv']);
  expect(stderr).toBe('error: Cannot read a [2Jb.csv: no such file or directory.\n');
});

test('help is a result when asked for, and an error when no command is given', async () => {
  expect((await succeed('run --help')).stdout).toContain('--pair-correlation');
  expect(await jostle('')).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('Usage:') });
});

test.each(['scene gas', `pairs ${SMALL}`, 'bench --count 9 --backends cpu'])(
  '`%s` says that it needs no adapter',
  async (line) => {
    expect((await succeed(`${line} --adapter any`)).stderr).toContain('--adapter has no effect');
  },
);
