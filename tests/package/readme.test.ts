import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { marked } from 'marked';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createConsumer } from './consumer.js';

let installed, tarball, remove;
beforeAll(async () => void ({ installed, tarball, remove } = await createConsumer()));
afterAll(() => remove());

test('the README installs the tarball that npm packs, ahead of the git form that npm 12 must be told to allow', () => {
  const readme = readFileSync(join(installed, 'README.md'), 'utf8');
  expect(readme).toMatch(new RegExp(`npm pack[^]*${basename(tarball)}[^]*git\\+file[^]*--allow-git`));
});

test('every link in the installed README and manual leads to an installed file', () => {
  const pages = readdirSync(installed, { recursive: true }).filter((name) => /(?<!^dist.*)\.md$/.test(name));
  const targets = [];
  for (const page of pages) {
    marked.walkTokens(marked.lexer(readFileSync(join(installed, page), 'utf8')), ({ href }) => {
      if (href && !/^(\w+:|#)/.test(href)) targets.push(join(dirname(page), href.replace(/#.*/, '')));
    });
  }
  expect(targets).toContain('docs/command.md');
  expect(targets.filter((target) => !existsSync(join(installed, target)))).toEqual([]);
});
