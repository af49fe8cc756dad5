// Each example of docs/files.md runs as written, beside the page's files, and prints the text under it.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readParticles } from '../../src/index.js';

const page = readFileSync(new URL('../../docs/files.md', import.meta.url), 'utf8');
const library = new URL('../../dist/index.js', import.meta.url).href;
const blocks = [...page.matchAll(/^```(\w+) ?(.*)\n([^`]*)```$/gm)].map(([, kind, name, text]) => ({
  kind,
  name,
  text,
}));
const examples = blocks.flatMap(({ kind, text }, k) =>
  kind === 'js' ? [[k, text, blocks[k + 1].text]] : [],
);

test('every example of the page is found', () => {
  expect(examples.length).toBe(page.match(/^```js/gm).length);
});

test.each(examples)('the example in block %i prints what the page says', (_, code, output) => {
  const cwd = mkdtempSync(join(tmpdir(), 'jostle2d-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const { name, text } of blocks) if (name) writeFileSync(join(cwd, name), text);
  const input = code.replace("'jostle2d'", JSON.stringify(library));
  expect(execFileSync(process.execPath, ['--input-type=module'], { cwd, input, encoding: 'utf8' })).toBe(
    output,
  );
});

test('every name in the table of columns is read', () => {
  const table = /some other names[^]*?\n\n/.exec(page)[0];
  const names = [...table.matchAll(/`(.+?)`/g)].map(([, name]) => name);
  const isRead = (name) => {
    try {
      return !readParticles(`x,y,${name},wz\n1,1,1,1\n`).assumptions.join().includes('not used');
    } catch (error) {
      return /both give the [xy]/.test(error.message);
    }
  };
  expect(names.length).toBeGreaterThan(30);
  expect(names.filter((name) => !isRead(name))).toEqual([]);
});
