// The examples of the manual, run against the built package.
import { mkdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { marked } from 'marked';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createSimulation } from '../../src/node.js';
import { expectCommandDidItsWork, stampsIn } from './results.js';
import { STRICT_TSC, createConsumer, execute, node, root } from '../package/consumer.js';

const MOST_DISCS = 1000;

function examplesOf(page) {
  const blocks = [];
  const text = readFileSync(join(root, page), 'utf8');
  marked.walkTokens(marked.lexer(text), (token) => void (token.type === 'code' && blocks.push(token)));
  const inLanguage = (language) => blocks.filter(({ lang }) => lang === language).map(({ text }) => text);
  const name = basename(page, '.md');
  return {
    page,
    name,
    scenes: inLanguage('json').filter((code) => code.includes('"box"')),
    programs: inLanguage('ts')
      .filter((code) => /^(\/\/.*\n)*import /.test(code))
      .map((code, k) => ({ code, file: `${name}-${k + 1}`, inBrowser: /^\/\/.*browser/i.test(code) })),
    commands: inLanguage('sh')
      .flatMap((code) => code.replaceAll('\\\n', '').split('\n'))
      .map((line) => line.replace(/^npm install && /, ''))
      .filter((line) => /^npx jostle2d (?!demo)/.test(line)),
  };
}

const pages = ['README.md', 'docs/command.md', 'docs/figures.md', 'docs/library.md', 'docs/scenes.md'].map(
  examplesOf,
);

const withFewDiscs = (code) =>
  code.replace(/(?<=count: )\d[\d_e]*/g, (count) => Math.min(Number(count.replaceAll('_', '')), MOST_DISCS));

let consumer;
let typeErrors;
beforeAll(async () => {
  consumer = await createConsumer(['@types/node']);
  const programs = pages.flatMap((page) => page.programs);
  for (const { name } of pages) mkdirSync(join(consumer.folder, name));
  for (const { file, code } of programs) consumer.write(`${file}.ts`, withFewDiscs(code));
  const flags = ['--skipLibCheck', '--types', 'node,@webgpu/types', '--pretty', 'false'];
  const compiled = node(
    consumer.folder,
    ...STRICT_TSC,
    ...flags,
    ...programs.map(({ file }) => `${file}.ts`),
  );
  typeErrors = await compiled.then(({ stdout }) => stdout, String);
});
afterAll(() => consumer.remove());

test('the programs pass strict tsc', () => expect(typeErrors).toBe(''));

describe.each(pages)('$page', ({ name, scenes, programs, commands }) => {
  // What one example writes, the next on its page may read.
  const scratch = () => join(consumer.folder, name);

  test('has examples', () => expect([...scenes, ...programs, ...commands]).not.toEqual([]));

  test.each(scenes)('scene %$ builds and steps', async (code) => {
    const simulation = await createSimulation(JSON.parse(code), { backend: 'cpu' });
    await simulation.step(3);
    expect(await simulation.measure()).toMatchObject({ step: 3 });
  });

  test.each(programs.filter(({ inBrowser }) => !inBrowser))(
    'the program $file prints values',
    async ({ file }) => {
      const { stdout } = await node(scratch(), `../${file}.js`);
      expect(stdout).toMatch(/\d/);
      expect(stdout).not.toMatch(/undefined|null|NaN|false/);
    },
  );

  test.each(commands)('`%s` prints and writes what it should', async (line) => {
    const npx = 'command=("$@"); npx() { "${command[@]}" "${@:2}"; }';
    const cheaply = [process.execPath, join(root, 'tests/docs/cheaply.mjs'), consumer.command];
    const before = stampsIn(scratch());
    const printed = await execute(
      scratch(),
      'bash',
      '-o',
      'pipefail',
      '-c',
      `${npx}\n${line}`,
      'bash',
      ...cheaply,
    );
    expectCommandDidItsWork(line, printed, scratch(), before);
  });
});
