// Follows the tutorial in this process, which saves starting Node for each command.
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { expect } from 'vitest';
import { succeed } from '../cli/harness.js';

export const pathOf = (name) => join(import.meta.dirname, '../../docs', name);
export const PAGE = readFileSync(pathOf('tutorial.md'), 'utf8');

export function blocksUnder(heading, language) {
  const section = PAGE.split(/^#+ /m).find((text) => text.startsWith(heading));
  return marked.lexer(section).flatMap(({ lang, text }) => (lang === language ? [text] : []));
}

/** Knows the two forms that the page uses: a command, and a loop of one whose output goes to a file. */
export async function follow(heading) {
  const lines = blocksUnder(heading, 'sh')
    .join('\n')
    .replaceAll('\\\n', '')
    .replace(/; do\n(.*)\n/g, '; do $1 ')
    .split('\n');
  for (const line of lines) {
    const [, name, values = '', command, file] =
      /^(?:for (\w+) in (.*); do +)?npx jostle2d (.*?)(?: done > (\S+))?$/.exec(line);
    for (const value of values.split(' ')) {
      const backend = command.startsWith('run') ? ' --backend cpu' : '';
      const { stdout, stderr } = await succeed(command.replaceAll(`$${name}`, value) + backend);
      expect(stderr).not.toMatch(/warning \((?!drifting)/);
      if (file) appendFileSync(file, stdout);
    }
  }
}
