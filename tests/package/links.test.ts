import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { marked } from 'marked';
import { expect, onTestFinished, test } from 'vitest';
import { createConsumer } from './consumer.js';

test('every link in the installed README and manual leads to an installed file', async () => {
  const { installed, remove } = await createConsumer();
  onTestFinished(remove);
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
