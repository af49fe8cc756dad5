// What a command of the manual must print and write, once cheaply.mjs has cut it to 200 discs and 3 steps.
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { expect } from 'vitest';
import { frameName } from '../../src/cli/outputs/frame-names.js';
import { countDiscs, isCheckpoint, parseScene, readParticles } from '../../src/index.js';

/** The discs in a preset or a file made from one, or in the table that stands in for the reader's own. */
const COUNTS = [200, 3];

/** By subcommand. */
const PRINTS = {
  run(text, isJson) {
    if (!isJson) return expect(text).toMatch(/^(200|3) discs, 3 steps, \w+ on the [^]*hash +[\da-f]{16}\n/);
    expect(JSON.parse(text)).toMatchObject({ count: expect.toBeOneOf(COUNTS), steps: 3 });
  },
  verify: (text) => expect(text).toMatch(/^200 discs, 3 steps[^]*\nSame: /),
  bench: (text) => expect(text).toMatch(/^200 +grid .* agree /m),
  pairs: (text) => expect(text).toBe('i,j\n0,2\n'),
  scene: (text) => expect(COUNTS).toContain(countDiscs(parseScene(JSON.parse(text)))),
  plot: (text) => expect(text).toBe(''),
  info: (text) => expect(text).toMatch(/known answers +passed|"failedTests": ?\[\]/),
  help: (text) => expect(text).toMatch(/^Usage: jostle2d [^]*--steps/),
};

const expectTable = (header) => (bytes) => {
  const [names, ...rows] = String(bytes).trimEnd().split('\n');
  expect(names).toMatch(header);
  expect(rows).not.toEqual([]);
  const isWhole = (row) =>
    row.split(',').map(parseFloat).filter(Number.isFinite).length === names.split(',').length;
  expect(rows.filter((row) => !isWhole(row))).toEqual([]);
};

const PICTURES = { '.png': /^.PNG/, '.gif': /^GIF89a/, '.svg': /^<svg [^]*<(circle|path|image) / };

/** By the flag that names the file. */
const WRITES = {
  out(bytes, name) {
    if (name.endsWith('.jostle')) expect(isCheckpoint(bytes)).toBe(true);
    else expect(COUNTS).toContain(readParticles(bytes).scene.discs.x.length);
  },
  log: expectTable(/^step,time,/),
  speeds: expectTable(/^speed,density$/),
  fields: expectTable(/^x,y,density,/),
  'pair-correlation': expectTable(/^r,g$/),
};

/** When each file of a folder was written. */
export const stampsIn = (folder) =>
  new Map(readdirSync(folder).map((name) => [name, statSync(join(folder, name)).mtimeMs]));

/** `before` is what `stampsIn` gave before the line ran, so that an older file does not pass for its work. */
export function expectCommandDidItsWork(line, { stdout, stderr }, folder, before) {
  const after = stampsIn(folder);
  function written(name) {
    expect(after.get(name), `${name} was written`).toBeGreaterThan(before.get(name) ?? 0);
    return readFileSync(join(folder, name));
  }

  const [, , subcommand] = line.split(' ');
  expect(Object.keys(PRINTS), 'the subcommands whose output is known here').toContain(subcommand);
  const [, target] = / > (\S+)/.exec(line) ?? [];
  PRINTS[subcommand](target ? String(written(target)) : stdout, line.includes(' --json'));
  expect(stderr).not.toMatch(/^warning \(/m);

  for (const [, flag, name] of line.matchAll(/ --([\w-]+) '?([^\s']+)/g)) {
    if (!(flag in WRITES)) continue;
    const bytes = written(frameName(name, 3));
    const opening = PICTURES[extname(name)];
    if (opening) expect(bytes.toString('latin1')).toMatch(opening);
    else WRITES[flag](bytes, name);
  }
}
